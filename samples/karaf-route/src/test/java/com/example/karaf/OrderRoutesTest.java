// SPDX-License-Identifier: Apache-2.0
package com.example.karaf;

import io.xiheader.component.http.HttpSteps;
import io.xiheader.test.FreshStore;
import java.io.File;
import java.nio.file.Path;
import java.util.Properties;
import org.apache.camel.builder.AdviceWith;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.mock.MockEndpoint;
import org.apache.camel.test.junit5.CamelTestSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@FreshStore
class OrderRoutesTest extends CamelTestSupport {
    @TempDir
    static Path home;

    OrderRoutesTest() {
        Properties settings = new Properties();
        settings.setProperty("orders.home", home.toString());
        settings.setProperty("orders.port", "0");
        settings.setProperty("orders.password", "secret");
        settings.setProperty("orders.deliver", "false");
        camelContextConfiguration().withUseOverridePropertiesWithPropertiesComponent(settings);
    }

    @Override
    protected RouteBuilder createRouteBuilder() {
        return new OrderRoutes();
    }

    @Test
    void theRushOrderOvertakesTheOneThatWaits() throws Exception {
        AdviceWith.adviceWith(context, "delivery", route -> route.weaveAddLast().to("mock:delivered"));
        MockEndpoint delivered = getMockEndpoint("mock:delivered");
        delivered.expectedMessageCount(2);
        delivered.message(0).header("CamelXiReceiverService").isEqualTo("EXPORT");
        delivered.message(1).header("CamelXiReceiverService").isEqualTo("WAREHOUSE");

        send("order.xi");
        send("rush-order.xi");
        context.getRouteController().startRoute("delivery");

        delivered.assertIsSatisfied();
    }

    private void send(String name) {
        String server = "http://127.0.0.1:" + HttpSteps.port(context).orElseThrow() + "/sap/xi/engine";
        template.send(
                "xiheader:client:" + server + "?username=shop&password=secret",
                template.send("xiheader:read", exchange -> exchange.getMessage().setBody(new File("messages", name))));
    }
}
