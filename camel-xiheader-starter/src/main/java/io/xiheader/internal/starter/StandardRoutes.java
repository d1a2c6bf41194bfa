// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.starter;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.adapter.SourceRoutes;
import io.xiheader.component.http.HttpHost;
import io.xiheader.component.http.HttpOptions;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.ToDefinition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes messages from the web server and from the rules' sources, and determines, queues and delivers them. */
final class StandardRoutes extends RouteBuilder {
    private static final Logger LOG = LoggerFactory.getLogger(StandardRoutes.class);
    private static final Pattern SAME_JOB = Pattern.compile("xiheader:(//)?(server|determine|queue|deliver)\\b");
    private static final String ACCEPT = "direct:xiheader-accept";
    private static final String QUEUE = "xiheader:queue:main";

    private final XiHeaderComponent component;

    StandardRoutes(XiHeaderComponent component) {
        this.component = component;
    }

    /** Whether the application's own routes do this job. Routes that only read, write, map or call do not. */
    static boolean areReplacedIn(CamelContext camel) {
        return ((ModelCamelContext) camel)
                .getRouteDefinitions().stream()
                        .flatMap(StandardRoutes::uris)
                        .anyMatch(uri -> uri != null
                                && SAME_JOB.matcher(resolved(camel, uri)).lookingAt());
    }

    static boolean hasServer(XiHeaderComponent component) {
        return component.getHttp().getPort() != null
                || !component
                        .getCamelContext()
                        .getRegistry()
                        .findByType(HttpHost.class)
                        .isEmpty();
    }

    private static Stream<String> uris(RouteDefinition route) {
        return Stream.concat(
                Stream.of(route.getEndpointUrl()),
                ProcessorDefinitionHelper.filterTypeInOutputs(route.getOutputs(), ToDefinition.class).stream()
                        .map(ToDefinition::getEndpointUri));
    }

    private static String resolved(CamelContext camel, String uri) {
        try {
            return camel.resolvePropertyPlaceholders(uri);
        } catch (IllegalArgumentException onlyKnownLater) { // such as a route template's parameter
            return uri;
        }
    }

    @Override
    public void configure() throws Exception {
        // The server, the sources and the queue report their failures themselves.
        errorHandler(noErrorHandler());

        // In this order, so that the intake starts last and stops first.
        from(QUEUE).routeId("xiheader-deliver").to("xiheader:deliver");
        from(ACCEPT).routeId("xiheader-accept").to("xiheader:determine").to(QUEUE);

        if (hasServer(component)) {
            ensureLogin(component.getHttp());
            from("xiheader:server").routeId("xiheader-server").to(ACCEPT);
        }
    }

    @Override
    public void addRoutesToCamelContext(CamelContext camel) throws Exception {
        super.addRoutesToCamelContext(camel);
        camel.addRoutes(new SourceRoutes(component.rulesSource().current().senders(), ACCEPT));
    }

    private static void ensureLogin(HttpOptions http) {
        if ((http.getUsername() == null) != (http.getPassword() == null)) {
            throw new SetupException(
                    "The senders' login is incomplete.",
                    "Set both " + StarterProperties.PREFIX + ".username and " + StarterProperties.PREFIX
                            + ".password.");
        }
        if (http.getUsername() == null && http.getLoginsFile() == null && !http.isAnonymous()) {
            http.setUsername("sender");
            http.setPassword(UUID.randomUUID().toString());
            LOG.warn(
                    "{}.username and .password are not set. Until this application stops, XI senders can log in as {} with the password {}",
                    StarterProperties.PREFIX,
                    http.getUsername(),
                    http.getPassword());
        }
    }
}
