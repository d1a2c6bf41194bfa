// SPDX-License-Identifier: Apache-2.0
package com.example.container;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.adapter.SourceRoutes;
import io.xiheader.dsl.XiRouteBuilder;
import org.apache.camel.CamelContext;
import org.apache.camel.karaf.core.OsgiDefaultCamelContext;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/** Runs the scenario's rules while the bundle is active. */
public class Activator implements BundleActivator {
    private CamelContext camel;

    @Override
    public void start(BundleContext bundle) throws Exception {
        camel = new OsgiDefaultCamelContext(bundle);
        XiHeaderComponent xi = XiHeaderComponent.of(camel);
        xi.setRules("classpath:scenario/rules.yaml");
        camel.addRoutes(new XiRouteBuilder() {
            @Override
            public void configure() {
                xi(from("direct:accept"))
                        .determineReceivers()
                        .resequenceByPriority("main")
                        .deliver();
                from("xiheader:server?port=0&username={{env:XIHEADER_USER}}&password={{env:XIHEADER_PASSWORD}}")
                        .to("direct:accept");
            }
        });
        camel.addRoutes(new SourceRoutes(xi.rulesSource().current().senders(), "direct:accept"));
        camel.start();
    }

    @Override
    public void stop(BundleContext bundle) {
        camel.stop();
    }
}
