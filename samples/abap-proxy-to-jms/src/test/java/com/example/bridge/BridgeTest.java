// SPDX-License-Identifier: Apache-2.0
package com.example.bridge;

import static org.apache.camel.test.junit5.TestSupport.assertMessageHeader;
import static org.junit.jupiter.api.Assertions.assertNull;

import io.xiheader.test.FreshStore;
import java.io.File;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.AdviceWith;
import org.apache.camel.component.mock.MockEndpoint;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;

@SpringBootTest(webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT, properties = "ERP_PASSWORD=secret")
@FreshStore
class BridgeTest {
    @Test
    void aProxyMessageReachesTheQueueWithItsHeaderAndPriority(
            @Autowired CamelContext camel, @Autowired ProducerTemplate erp) throws Exception {
        AdviceWith.adviceWith(camel, "reader", route -> route.weaveAddLast().to("mock:read"));
        MockEndpoint read = camel.getEndpoint("mock:read", MockEndpoint.class);
        read.expectedMessageCount(1);
        read.message(0).body(String.class).contains("<Number>80001234</Number>");

        Exchange call =
                erp.send("xiheader:read", exchange -> exchange.getMessage().setBody(new File("messages/delivery.xi")));
        erp.send(
                "xiheader:client:http://127.0.0.1:{{local.server.port}}/sap/xi/engine?username=erp&password=secret",
                call);

        assertNull(call.getException());
        read.assertIsSatisfied();
        assertMessageHeader(read.getExchanges().get(0).getMessage(), "XiSenderService", "ERP_100");
        assertMessageHeader(read.getExchanges().get(0).getMessage(), "JMSPriority", 7);
    }
}
