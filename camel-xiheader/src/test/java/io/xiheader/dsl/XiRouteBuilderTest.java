// SPDX-License-Identifier: Apache-2.0
package io.xiheader.dsl;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.format.Format;
import io.xiheader.header.HeaderField;
import io.xiheader.header.Priority;
import io.xiheader.match.Match;
import io.xiheader.routing.RoutingEntry;
import io.xiheader.routing.Rule;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.mock.MockEndpoint;
import org.apache.camel.test.junit5.CamelTestSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class XiRouteBuilderTest extends CamelTestSupport {
    @TempDir
    static Path folder;

    @Override
    protected RouteBuilder createRouteBuilder() {
        return new XiRouteBuilder() {
            @Override
            public void configure() {
                XiHeaderComponent.of(getContext()).setDataDirectory(folder.toString());
                rules(RuleSet.builder()
                        .receiver("A", "mock:a")
                        .routing(RoutingEntry.named("orders")
                                .match(HeaderField.SENDER_SERVICE, "SHOP")
                                .rule(Rule.always().to("A")))
                        .priority("rush", Priority.HIGH, Match.of(HeaderField.INTERFACE, "Rush*"))
                        .build());
                onException(Exception.class).to("mock:errors");

                xi(from("direct:fluent"))
                        .read()
                        .determineReceivers()
                        .resequenceByPriority("main")
                        .deliver();

                from("direct:processors")
                        .process(XiProcessors.read(getContext(), Format.auto))
                        .process(XiProcessors.determine(getContext()))
                        .process(XiProcessors.prioritize(getContext()))
                        .process(XiProcessors.queue(getContext(), "plain"));
                from("xiheader:queue:plain").process(XiProcessors.deliver(getContext()));
            }
        };
    }

    private void send(String uri) {
        template.sendBodyAndHeaders(
                uri, "x", Map.of(XiHeaderConstants.SENDER_SERVICE, "SHOP", XiHeaderConstants.INTERFACE, "RushOrder"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"direct:fluent", "direct:processors"})
    void rulesBuiltInCodeRouteAndPrioritize(String uri) throws InterruptedException {
        getMockEndpoint("mock:a").expectedBodiesReceived("x");
        getMockEndpoint("mock:a").expectedHeaderReceived(XiHeaderConstants.PRIORITY, "high");

        send(uri);

        MockEndpoint.assertIsSatisfied(context);
    }

    @Test
    void theSecondRouteIsNamedAfterTheQueueAndHasTheBuildersErrorHandling() throws InterruptedException {
        getMockEndpoint("mock:a").whenExchangeReceived(1, exchange -> exchange.setException(new IOException("down")));
        getMockEndpoint("mock:a").expectedMessageCount(2);
        getMockEndpoint("mock:errors").expectedPropertyReceived(Exchange.FAILURE_ROUTE_ID, "main");

        send("direct:fluent");

        MockEndpoint.assertIsSatisfied(context);
    }
}
