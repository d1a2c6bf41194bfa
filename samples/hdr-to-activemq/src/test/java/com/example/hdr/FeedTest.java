// SPDX-License-Identifier: Apache-2.0
package com.example.hdr;

import org.apache.camel.builder.AdviceWith;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.mock.MockEndpoint;
import org.apache.camel.test.junit5.CamelTestSupport;
import org.junit.jupiter.api.Test;

class FeedTest extends CamelTestSupport {
    FeedTest() {
        testConfiguration().withUseAdviceWith(true); // the test starts the context
    }

    @Override
    protected RouteBuilder createRouteBuilder() {
        return new Feed();
    }

    @Test
    void theBlocksValuesReachTheBrokerAndTheBlockDoesNot() throws Exception {
        AdviceWith.adviceWith(
                context,
                "reader",
                route -> route.weaveAddLast()
                        .setBody(route.simple("${header.JMSPriority} ${header.JMSCorrelationID} ${bodyAs(String)}"))
                        .to("mock:read"));
        MockEndpoint read = context.getEndpoint("mock:read", MockEndpoint.class);
        read.expectedBodiesReceivedInAnyOrder("2 order-1 <Order>1</Order>", "7 order-2 <Order>2</Order>");
        read.allMessages().header("JMSExpiration").isGreaterThan(0L);

        context.start();

        read.assertIsSatisfied();
    }
}
