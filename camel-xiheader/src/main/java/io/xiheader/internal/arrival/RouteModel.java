// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.arrival;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Navigate;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.model.CatchDefinition;
import org.apache.camel.model.CircuitBreakerDefinition;
import org.apache.camel.model.DynamicRouterDefinition;
import org.apache.camel.model.EnrichDefinition;
import org.apache.camel.model.ExpressionNode;
import org.apache.camel.model.LoopDefinition;
import org.apache.camel.model.Model;
import org.apache.camel.model.MulticastDefinition;
import org.apache.camel.model.OnExceptionDefinition;
import org.apache.camel.model.ProcessDefinition;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.model.RecipientListDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.RoutingSlipDefinition;
import org.apache.camel.model.SendDefinition;
import org.apache.camel.model.SplitDefinition;
import org.apache.camel.model.ToDynamicDefinition;
import org.apache.camel.model.TryDefinition;
import org.apache.camel.model.WireTapDefinition;
import org.apache.camel.model.language.ExpressionDefinition;
import org.apache.camel.spi.IdAware;
import org.apache.camel.support.CamelContextHelper;
import org.apache.camel.support.ExchangeHelper;
import org.jspecify.annotations.Nullable;

/**
 * Reads from the routes' definitions what a failure may have skipped. That tells an optional step, such as a look-up or a
 * notice, from steps that store or deliver. Calls to {@code direct:} are followed.
 */
final class RouteModel {
    private static final String DIRECT = "direct:";
    private static final String ANY_URI = "${";
    private static final Pattern SENDS =
            Pattern.compile("(?i)xiheader:(//)?(queue|deliver|client|write)|(direct:.*)?\\$\\{");

    private final Exchange exchange;
    private final CamelContext context;
    private final Model model;
    private final Map<String, String> directRoutes = new HashMap<>();

    RouteModel(Exchange exchange) {
        this.exchange = exchange;
        this.context = exchange.getContext();
        this.model = context.getCamelContextExtension().getContextPlugin(Model.class);
    }

    /** The steps of the handler's {@code doTry}, if it is a {@code doCatch} and they store, deliver or loop; else none. */
    List<ProcessorDefinition<?>> sendsCaughtBy(@Nullable Processor handler) {
        String route = ExchangeHelper.getAtRouteId(exchange);
        RouteDefinition definition = route == null ? null : model.getRouteDefinition(route);
        if (definition == null) {
            return List.of();
        }
        String firstStep = firstStepOf(handler);
        return ProcessorDefinitionHelper.filterTypeInOutputs(definition.getOutputs(), TryDefinition.class).stream()
                .filter(block -> block.getCatchClauses().stream().anyMatch(clause -> startsWith(clause, firstStep)))
                .map(TryDefinition::getOutputsWithoutCatches)
                .filter(steps -> reach(steps).anyMatch(step -> step instanceof LoopDefinition || sends(step)))
                .findFirst()
                .orElse(List.of());
    }

    /** Whether the URI calls a route that stores or delivers. */
    boolean callsASend(String uri) {
        return reach(stepsBehind(uri)).anyMatch(this::sends);
    }

    /** Whether the step is a split whose parts are stored or delivered. */
    boolean sendsParts(String stepId) {
        return model.getProcessorDefinition(stepId) instanceof SplitDefinition split
                && reach(split.getOutputs()).anyMatch(this::sends);
    }

    /** Whether the step is a circuit breaker around steps that store or deliver. */
    boolean breaksASend(String stepId) {
        return breaksASend(model.getProcessorDefinition(stepId));
    }

    /** Whether the exchange may have passed such a breaker. Camel does not tell which one has cut in. */
    boolean hasBreakerAroundASend() {
        RouteDefinition first = model.getRouteDefinition(Objects.toString(exchange.getFromRouteId(), ""));
        boolean known = first != null && reach(first.getOutputs()).anyMatch(CircuitBreakerDefinition.class::isInstance);
        return definitions().stream()
                .filter(route -> !known || route.equals(first))
                .flatMap(route -> reach(route.getOutputs()))
                .anyMatch(this::breaksASend);
    }

    private boolean breaksASend(@Nullable ProcessorDefinition<?> step) {
        return step instanceof CircuitBreakerDefinition
                && reach(step.getOutputs()).anyMatch(this::sends);
    }

    List<RouteDefinition> definitions() {
        return model.getRouteDefinitions();
    }

    /** The steps of each route that this step calls. */
    Stream<List<ProcessorDefinition<?>>> called(ProcessorDefinition<?> step) {
        return targets(step).map(this::stepsBehind);
    }

    /** Whether the step leaves out its remaining parts or branches after a failure, even a handled one. */
    boolean stopsOnException(String stepId) {
        ProcessorDefinition<?> step = model.getProcessorDefinition(stepId);
        String option = step instanceof SplitDefinition split
                ? split.getStopOnException()
                : step instanceof MulticastDefinition multicast
                        ? multicast.getStopOnException()
                        : step instanceof RecipientListDefinition<?> list ? list.getStopOnException() : null;
        return option != null && Boolean.TRUE.equals(CamelContextHelper.parseBoolean(context, option));
    }

    /** Whether any route has a loop in a loop. An exchange tells only the round of the loop that began last. */
    boolean nestsLoops() {
        return model.getRouteDefinitions().stream()
                .flatMap(route ->
                        ProcessorDefinitionHelper.filterTypeInOutputs(route.getOutputs(), LoopDefinition.class)
                                .stream())
                .flatMap(loop -> reach(loop.getOutputs()))
                .anyMatch(LoopDefinition.class::isInstance);
    }

    /** False only if no loop of its route is around the step. An error handler's steps may run inside any. */
    boolean mayBeInALoop(String stepId) {
        ProcessorDefinition<?> step = model.getProcessorDefinition(stepId);
        while (step != null && !(step instanceof RouteDefinition)) {
            if (step instanceof LoopDefinition || step instanceof OnExceptionDefinition) {
                return true;
            }
            step = step.getParent();
        }
        return step == null;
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

    /** The steps, with all that they hold or call. */
    private Stream<ProcessorDefinition<?>> reach(List<ProcessorDefinition<?>> steps) {
        List<ProcessorDefinition<?>> found = new ArrayList<>();
        collect(steps, new HashSet<>(), found);
        return found.stream();
    }

    private void collect(List<ProcessorDefinition<?>> steps, Set<String> called, List<ProcessorDefinition<?>> found) {
        for (ProcessorDefinition<?> step :
                ProcessorDefinitionHelper.filterTypeInOutputs(steps, ProcessorDefinition.class)) {
            found.add(step);
            targets(step).filter(called::add).forEach(uri -> collect(stepsBehind(uri), called, found));
        }
    }

    boolean sends(ProcessorDefinition<?> step) {
        return targets(step).anyMatch(uri -> SENDS.matcher(uri).lookingAt());
    }

    private Stream<String> targets(ProcessorDefinition<?> step) {
        String uris = "";
        if (step instanceof SendDefinition<?> to) {
            uris = to.getEndpointUri();
        } else if (step instanceof ToDynamicDefinition to && !(step instanceof WireTapDefinition)) {
            uris = to.getUri();
        } else if (step instanceof ProcessDefinition process && process.getProcessor() instanceof Producer producer) {
            uris = producer.getEndpoint().getEndpointUri();
        } else if (step instanceof EnrichDefinition
                || step instanceof RecipientListDefinition
                || step instanceof RoutingSlipDefinition
                || step instanceof DynamicRouterDefinition) {
            ExpressionDefinition expression = ((ExpressionNode) step).getExpression();
            uris = expression.getLanguage().matches("constant|simple")
                    ? Objects.toString(expression.getExpression(), ANY_URI)
                    : ANY_URI;
        }
        return Stream.of(context.resolvePropertyPlaceholders(Objects.toString(uris, ""))
                        .split(","))
                .map(String::strip);
    }

    private List<ProcessorDefinition<?>> stepsBehind(String uri) {
        if (!uri.startsWith(DIRECT)) {
            return List.of();
        }
        if (directRoutes.isEmpty()) {
            context.getRoutes().stream()
                    .filter(route -> route.getEndpoint().getEndpointUri().startsWith(DIRECT))
                    .forEach(route ->
                            directRoutes.put(directName(route.getEndpoint().getEndpointUri()), route.getId()));
        }
        String id = directRoutes.get(directName(uri));
        RouteDefinition route = id == null ? null : model.getRouteDefinition(id);
        return route == null ? List.of() : route.getOutputs();
    }

    private static String directName(String uri) {
        int options = uri.indexOf('?');
        return uri.substring(DIRECT.length(), options < 0 ? uri.length() : options)
                .replace("/", "");
    }
}
