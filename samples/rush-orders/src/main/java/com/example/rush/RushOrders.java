// SPDX-License-Identifier: Apache-2.0
package com.example.rush;

import io.xiheader.component.XiHeaderConstants;
import java.util.concurrent.TimeUnit;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.NotifyBuilder;
import org.apache.camel.impl.DefaultCamelContext;

/** Sends a bulk load and then some rush orders, and ends when the warehouse has them all. */
public final class RushOrders {
    static final int MATERIALS = 100;
    static final int ORDERS = 3;

    private RushOrders() {}

    public static void main(String[] args) throws Exception {
        CamelContext camel = new DefaultCamelContext();
        camel.addRoutes(new WarehouseRoutes());
        NotifyBuilder allBooked = new NotifyBuilder(camel)
                .fromRoute("booking")
                .whenDone(MATERIALS + ORDERS)
                .create();
        camel.start();
        send(camel.createProducerTemplate());
        allBooked.matches(1, TimeUnit.MINUTES);
        camel.stop();
    }

    static void send(ProducerTemplate sender) {
        for (int i = 1; i <= MATERIALS; i++) {
            sender.sendBodyAndHeader("direct:in", "material " + i, XiHeaderConstants.INTERFACE, "Material_Out");
        }
        for (int i = 1; i <= ORDERS; i++) {
            sender.sendBodyAndHeader("direct:in", "rush order " + i, XiHeaderConstants.INTERFACE, "RushOrder_Out");
        }
    }
}
