// SPDX-License-Identifier: Apache-2.0
package com.example.rush;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.dsl.XiRouteBuilder;

/** A queue in front of a warehouse that takes one message at a time, and 50 ms for each. */
public class WarehouseRoutes extends XiRouteBuilder {
    @Override
    public void configure() {
        XiHeaderComponent component = XiHeaderComponent.of(getContext());
        component.setRules("classpath:rush-rules.yaml");
        component.setDataDirectory("target/store");

        xi(from("direct:in"))
                .determineReceivers()
                .resequenceByPriority("warehouse")
                .deliver();

        from("direct:warehouse").routeId("booking").delay(50).syncDelayed().log("${header.CamelXiPriority}\t${body}");
    }
}
