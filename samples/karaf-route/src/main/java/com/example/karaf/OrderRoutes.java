// SPDX-License-Identifier: Apache-2.0
package com.example.karaf;

import io.xiheader.component.XiHeaderComponent;
import org.apache.camel.builder.RouteBuilder;

/** Takes XI messages over HTTP, and delivers them by priority. The placeholders are system properties. */
public class OrderRoutes extends RouteBuilder {
    @Override
    public void configure() throws Exception {
        XiHeaderComponent xi = XiHeaderComponent.of(getContext());
        xi.setRules("classpath:rules.yaml");
        xi.setDataDirectory(propertyInject("{{orders.home:orders}}/store", String.class));

        from("xiheader:server?port={{orders.port:8080}}&username=shop&password=RAW({{orders.password}})")
                .to("xiheader:determine")
                .to("xiheader:queue:orders");

        from("xiheader:queue:orders?workers=1")
                .routeId("delivery")
                .autoStartup("{{orders.deliver:true}}")
                .to("xiheader:deliver")
                .log(
                        "Delivered ${header.CamelXiInterface} to ${header.CamelXiReceiverService}, ${header.CamelXiPriority}");
    }
}
