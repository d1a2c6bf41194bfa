// SPDX-License-Identifier: Apache-2.0
package io.xiheader.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.rules.RuleSet;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Producer;
import org.apache.camel.builder.LambdaRouteBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.DefaultExchange;

/** A running Camel context with default settings, which is entered at {@code direct:in} or over HTTP. */
final class Routes implements AutoCloseable {
    static final String IN = "direct:in";

    private final CamelContext context = new DefaultCamelContext();
    private final Producer in;

    Routes(LambdaRouteBuilder routes) throws Exception {
        RouteBuilder.addRoutes(context, routes);
        context.start();
        in = context.getEndpoint(IN).createProducer();
        in.start();
    }

    /** The component of these routes, with rules given as YAML. */
    static XiHeaderComponent component(RouteBuilder routes, String rules) {
        XiHeaderComponent component = XiHeaderComponent.of(routes.getContext());
        component.setRuleSet(RuleSet.load(rules.getBytes(UTF_8), "benchmark"));
        return component;
    }

    CamelContext context() {
        return context;
    }

    /** Sends a new exchange, and gives its message when the route has ended. */
    Message send(Consumer<Message> fill) throws Exception {
        Exchange exchange = new DefaultExchange(context);
        fill.accept(exchange.getMessage());
        in.process(exchange);
        if (exchange.getException() != null) {
            throw exchange.getException();
        }
        return exchange.getMessage();
    }

    @Override
    public void close() {
        in.stop();
        context.stop();
    }
}
