// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.starter;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.test.FreshStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.component.mock.InterceptSendToMockEndpointStrategy;
import org.apache.camel.component.mock.MockEndpoint;
import org.apache.camel.spi.EndpointStrategy;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.TestInstance;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.annotation.Bean;

/** All these tests share one running application. With one instance for them, it starts before any {@code beforeAll}. */
@SpringBootTest(
        classes = {Applications.Application.class, FreshStoreTest.Mocks.class},
        properties = {
            "camel.component.xiheader.rules=classpath:order-rules.yaml",
            "spring.autoconfigure.exclude=org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration,"
                    + "org.springframework.boot.autoconfigure.jdbc.DataSourceAutoConfiguration",
            "spring.main.banner-mode=off",
            "logging.level.root=error"
        })
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@FreshStore
class FreshStoreTest {
    private static final Map<String, Object> ORDER = Map.of(
            XiHeaderConstants.MESSAGE_ID, "5d0c1f0e-7a43-4b8e-9d55-3f1c2a6b7e01",
            XiHeaderConstants.SENDER_SERVICE, "SHOP");

    static class Mocks {
        @Bean
        EndpointStrategy mockFiles() {
            return new InterceptSendToMockEndpointStrategy("file:*", true);
        }
    }

    @RepeatedTest(2)
    void anOrderReachesTheWarehouse(@Autowired CamelContext camel, @Autowired ProducerTemplate shop) throws Exception {
        MockEndpoint warehouse = camel.getEndpoint("mock:file:out/warehouse", MockEndpoint.class);
        warehouse.reset();
        warehouse.expectedBodiesReceived("<Order/>");

        shop.sendBodyAndHeaders("direct:xiheader-accept", "<Order/>", ORDER);

        warehouse.assertIsSatisfied();
    }

    @Nested
    class WhatATestLeavesWaiting {
        @RepeatedTest(2)
        void isGoneForTheNext(@Autowired CamelContext camel, @Autowired ProducerTemplate shop) throws Exception {
            MockEndpoint warehouse = camel.getEndpoint("mock:file:out/warehouse", MockEndpoint.class);
            warehouse.reset();
            warehouse.whenAnyExchangeReceived(exchange -> {
                throw new IOException("down");
            });
            warehouse.message(0).header(XiHeaderConstants.ATTEMPT).isEqualTo(1);
            warehouse.expectedMinimumMessageCount(1);

            shop.sendBodyAndHeaders("direct:xiheader-accept", "<Order/>", ORDER);

            warehouse.assertIsSatisfied();
        }
    }

    @AfterAll
    static void neitherTheRealStoreNorTheReceiverWasTouched() {
        assertThat(Path.of("xiheader-data")).doesNotExist();
        assertThat(Path.of("out")).doesNotExist();
    }
}
