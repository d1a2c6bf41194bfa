// SPDX-License-Identifier: Apache-2.0
package com.example.rush;

import io.xiheader.test.FreshStore;
import org.apache.camel.builder.AdviceWith;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.mock.MockEndpoint;
import org.apache.camel.test.junit5.CamelTestSupport;
import org.junit.jupiter.api.Test;

@FreshStore
class WarehouseRoutesTest extends CamelTestSupport {
    @Override
    protected RouteBuilder createRouteBuilder() {
        return new WarehouseRoutes();
    }

    @Test
    void rushOrdersOvertakeTheWaitingBulkLoad() throws Exception {
        AdviceWith.adviceWith(context, "booking", route -> route.weaveAddFirst().to("mock:booked"));
        MockEndpoint booked = getMockEndpoint("mock:booked");
        booked.expectedMinimumMessageCount(RushOrders.ORDERS);
        for (int i = 0; i < RushOrders.ORDERS; i++) {
            booked.message(i).body(String.class).isEqualTo("rush order " + (i + 1));
        }

        context.getRouteController().stopRoute("warehouse");
        RushOrders.send(template);
        context.getRouteController().startRoute("warehouse");

        booked.assertIsSatisfied();
    }
}
