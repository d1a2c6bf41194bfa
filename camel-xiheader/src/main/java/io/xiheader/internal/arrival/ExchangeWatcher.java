// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.arrival;

import java.util.Set;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.model.Model;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.spi.CamelEvent;
import org.apache.camel.support.SimpleEventNotifierSupport;

/** Sees the moments of an exchange that no step of a route can: its start, each call, a redelivery, a handled failure, its end. */
public final class ExchangeWatcher extends SimpleEventNotifierSupport {
    private static final Set<String> DYNAMIC_STEPS =
            Set.of("toD", "wireTap", "enrich", "recipientList", "routingSlip", "dynamicRouter");

    public ExchangeWatcher() {
        setupIgnore(true);
        setIgnoreExchangeEvents(false);
        setIgnoreExchangeCreatedEvent(false);
        setIgnoreExchangeSendingEvents(false);
        setIgnoreExchangeSentEvents(false);
        setIgnoreExchangeFailedEvents(false);
        setIgnoreExchangeCompletedEvent(false);
        setIgnoreExchangeRedeliveryEvents(false);
    }

    /** Whether a route makes URIs as it runs. One may be ours, and its exchange is under way by the time that is known. */
    public static boolean hasDynamicEndpoints(CamelContext context) {
        Model model = context.getCamelContextExtension().getContextPlugin(Model.class);
        return model != null
                && model.getRouteDefinitions().stream()
                        .flatMap(route ->
                                ProcessorDefinitionHelper.filterTypeInOutputs(
                                        route.getOutputs(), ProcessorDefinition.class)
                                        .stream())
                        .anyMatch(step -> DYNAMIC_STEPS.contains(step.getShortName()));
    }

    @Override
    public void notify(CamelEvent event) {
        if (!(event.getSource() instanceof Exchange exchange)) {
            return;
        }
        switch (event.getType()) {
            case ExchangeCreated -> Lineage.of(exchange).created(exchange);
            case ExchangeSending -> {
                String uri =
                        ((CamelEvent.ExchangeSendingEvent) event).getEndpoint().getEndpointUri();
                Lineage.ofSent(exchange, uri).callBegins(exchange, uri);
            }
            case ExchangeSent -> {
                String uri =
                        ((CamelEvent.ExchangeSentEvent) event).getEndpoint().getEndpointUri();
                Lineage.ifRunning(exchange, lineage -> lineage.callEnded(exchange, uri));
            }
            case ExchangeRedelivery -> redelivered(Lineage.of(exchange), exchange);
            case ExchangeFailureHandling -> {
                Lineage lineage = Lineage.of(exchange);
                lineage.arrival.troubled();
                lineage.outcome.handlingBegins(
                        exchange,
                        ((CamelEvent.ExchangeFailureHandlingEvent) event).getFailureHandler(),
                        lineage.counters.path(exchange, exchange.getProperty(ExchangePropertyKey.EXCEPTION_CAUGHT)));
            }
            case ExchangeFailureHandled -> Lineage.of(exchange).outcome.handlingEnded(exchange);
            case ExchangeCompleted, ExchangeFailed -> Lineage.ifRunning(exchange, lineage -> lineage.end(exchange));
            default -> {}
        }
    }

    private static void redelivered(Lineage lineage, Exchange exchange) {
        lineage.outcome.redelivered(exchange);
        if (lineage.counters.rewind(exchange)) {
            lineage.arrival.swapFailed(null);
        }
    }
}
