// SPDX-License-Identifier: Apache-2.0
package io.xiheader.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.QueueOperator;
import io.xiheader.queue.Status;
import java.nio.file.Path;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.builder.AdviceWith;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.mock.MockEndpoint;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.test.junit5.CamelTestSupport;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

@FreshStore
class OrderTest extends CamelTestSupport {
    static final Map<String, Object> ORDER = Map.of(
            XiHeaderConstants.MESSAGE_ID, "5d0c1f0e-7a43-4b8e-9d55-3f1c2a6b7e01",
            XiHeaderConstants.SENDER_SERVICE, "SHOP");

    OrderTest() {
        camelContextConfiguration().withMockEndpointsAndSkip("file:*");
    }

    @Override
    protected RouteBuilder createRouteBuilder() {
        return new RouteBuilder() {
            @Override
            public void configure() {
                XiHeaderComponent.of(getContext()).setRules("classpath:order-rules.yaml");
                from("direct:in").to("xiheader:determine").to("xiheader:queue:main");
                from("xiheader:queue:main").routeId("deliver").to("xiheader:deliver");
            }
        };
    }

    @Test
    void anOrderReachesTheWarehouse() throws Exception {
        MockEndpoint warehouse = getMockEndpoint("mock:file:out/warehouse");
        warehouse.expectedBodiesReceived("<Order/>");

        template.sendBodyAndHeaders("direct:in", "<Order/>", ORDER);

        warehouse.assertIsSatisfied();
    }

    @Test
    void aRefusedOrderIsKept() {
        getMockEndpoint("mock:file:out/warehouse").whenAnyExchangeReceived(exchange -> {
            throw new XiException(Prospect.PERMANENT, "Unknown plant");
        });

        template.sendBodyAndHeaders("direct:in", "<Order/>", ORDER);

        QueueOperator queue = XiHeaderComponent.of(context).operator().orElseThrow();
        MessageFilter failed = MessageFilter.builder().statuses(Status.FAILED).build();
        await().until(() -> queue.list(failed, 10).size() == 1);
    }

    @Test
    void aFailedAttemptIsRepeated() throws Exception {
        AdviceWith.adviceWith(
                context,
                "deliver",
                route -> route.weaveAddFirst()
                        .validate(route.header(XiHeaderConstants.ATTEMPT).isGreaterThan(1)));
        MockEndpoint warehouse = getMockEndpoint("mock:file:out/warehouse");
        warehouse.expectedHeaderReceived(XiHeaderConstants.ATTEMPT, 2);

        template.sendBodyAndHeaders("direct:in", "<Order/>", ORDER);

        warehouse.assertIsSatisfied();
    }

    @Test
    void aSecondApplicationWithTheSameOptionsHasItsOwnStoreAndFindsItAgain() {
        template.sendBodyAndHeaders("direct:in", "<Order/>", ORDER);

        for (int start = 0; start < 2; start++) {
            CamelContext other = new DefaultCamelContext();
            try {
                other.start();
                Exchange sent = other.createFluentProducerTemplate()
                        .withHeaders(ORDER)
                        .withBody("<Order/>")
                        .to("xiheader:queue:main")
                        .send();

                assertThat(sent.getException()).isNull();
                assertThat(sent.getMessage().getHeader(XiHeaderConstants.DUPLICATE))
                        .isEqualTo(start == 0 ? null : true);
            } finally {
                other.stop();
            }
        }
    }

    @AfterAll
    static void neitherTheRealStoreNorTheReceiverWasTouched() {
        assertThat(Path.of("xiheader-data")).doesNotExist();
        assertThat(Path.of("out")).doesNotExist();
    }
}
