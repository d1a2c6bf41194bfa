// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.arrival;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Navigate;
import org.apache.camel.Processor;
import org.apache.camel.model.CatchDefinition;
import org.apache.camel.model.LoopDefinition;
import org.apache.camel.model.Model;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.SendDefinition;
import org.apache.camel.model.ToDynamicDefinition;
import org.apache.camel.model.TryDefinition;
import org.apache.camel.model.WireTapDefinition;
import org.apache.camel.spi.IdAware;
import org.apache.camel.support.ExchangeHelper;
import org.jspecify.annotations.Nullable;

/**
 * Tells a {@code doTry} around an optional step, such as a look-up or a notice, from one around steps that store or
 * deliver. A failure that is caught in the second kind may have cost a message.
 */
final class TryBlocks {
    private static final Pattern SENDS = Pattern.compile("(?i)xiheader:(//)?(queue|deliver|client|write)|\\$\\{");

    private final CamelContext context;
    private final Model model;
    private final Set<String> seen = new HashSet<>();

    private TryBlocks(CamelContext context, Model model) {
        this.model = model;
        this.context = context;
    }

    /** Whether the handler is a {@code doCatch} whose {@code doTry} has such steps. */
    static boolean skipsASend(Exchange exchange, @Nullable Processor handler) {
        Model model = exchange.getContext().getCamelContextExtension().getContextPlugin(Model.class);
        String route = ExchangeHelper.getAtRouteId(exchange);
        RouteDefinition definition = route == null ? null : model.getRouteDefinition(route);
        if (definition == null) {
            return false;
        }
        String firstStep = firstStepOf(handler);
        return ProcessorDefinitionHelper.filterTypeInOutputs(definition.getOutputs(), TryDefinition.class).stream()
                .filter(block -> block.getCatchClauses().stream().anyMatch(clause -> startsWith(clause, firstStep)))
                .anyMatch(block -> new TryBlocks(exchange.getContext(), model).sends(block.getOutputsWithoutCatches()));
    }

    private static boolean startsWith(CatchDefinition clause, @Nullable String step) {
        return clause.getOutputs().isEmpty()
                ? step == null
                : step != null && step.equals(clause.getOutputs().get(0).getId());
    }

    private static @Nullable String firstStepOf(@Nullable Object processor) {
        if (processor instanceof IdAware step && step.getId() != null) {
            return step.getId();
        }
        return processor instanceof Navigate<?> steps && steps.hasNext()
                ? firstStepOf(steps.next().get(0))
                : null;
    }

    private boolean sends(List<ProcessorDefinition<?>> steps) {
        return ProcessorDefinitionHelper.filterTypeInOutputs(steps, ProcessorDefinition.class).stream()
                .anyMatch(step -> step instanceof LoopDefinition
                        || (step instanceof SendDefinition<?> to && sends(to.getEndpointUri()))
                        || (step instanceof ToDynamicDefinition to
                                && !(step instanceof WireTapDefinition)
                                && sends(to.getUri())));
    }

    private boolean sends(@Nullable String given) {
        String uri = given == null ? "" : context.resolvePropertyPlaceholders(given);
        if (!uri.startsWith("direct:")) {
            return SENDS.matcher(uri).lookingAt();
        }
        String name = directName(uri);
        return name.contains("${")
                || (seen.add(name)
                        && context.getRoutes().stream()
                                .filter(route ->
                                        route.getEndpoint().getEndpointUri().startsWith("direct:"))
                                .filter(route -> name.equals(
                                        directName(route.getEndpoint().getEndpointUri())))
                                .map(route -> model.getRouteDefinition(route.getId()))
                                .anyMatch(route -> route != null && sends(route.getOutputs())));
    }

    private static String directName(String uri) {
        return uri.replaceAll("^direct:/*|\\?.*", "");
    }
}
