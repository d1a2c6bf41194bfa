// SPDX-License-Identifier: Apache-2.0
package com.example.plain;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.http.HttpSteps;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;

/** The main job, with nothing on the class path but the component and camel-core. */
public final class PlainApplication {
    private PlainApplication() {}

    public static void main(String[] args) throws Exception {
        CamelContext camel = new DefaultCamelContext();
        XiHeaderComponent.of(camel).setRules("rules.yaml");
        RouteBuilder.addRoutes(camel, routes -> {
            routes.from("xiheader:server?port=0&username={{env:XIHEADER_USER}}&password={{env:XIHEADER_PASSWORD}}")
                    .to("xiheader:determine")
                    .to("xiheader:queue:main");
            routes.from("xiheader:queue:main").to("xiheader:deliver");
        });
        camel.start();
        System.out.println("Ready on port " + HttpSteps.port(camel).orElseThrow());
        Thread.currentThread().join();
    }
}
