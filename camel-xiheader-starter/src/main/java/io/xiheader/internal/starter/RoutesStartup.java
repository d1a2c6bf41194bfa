// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.starter;

import static io.xiheader.internal.starter.StarterProperties.PREFIX;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.http.HttpHost;
import io.xiheader.component.http.HttpOptions;
import io.xiheader.internal.engine.TemporaryStores;
import io.xiheader.internal.routes.PasswordFiles;
import io.xiheader.internal.routes.StandardRoutes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.ToDefinition;
import org.apache.camel.spring.boot.CamelContextConfiguration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs once Camel has collected the application's own routes, and adds the standard routes if those are wanted. */
final class RoutesStartup implements CamelContextConfiguration {
    private static final Logger LOG = LoggerFactory.getLogger(RoutesStartup.class);
    private static final Pattern SAME_JOB = Pattern.compile("xiheader:(//)?(server|determine|queue|deliver)\\b");
    private static final String RULES = "rules.yaml";

    private final StarterProperties properties;

    RoutesStartup(StarterProperties properties) {
        this.properties = properties;
    }

    @Override
    public void beforeApplicationStart(CamelContext camel) {
        XiHeaderComponent component = XiHeaderComponent.of(camel);
        if (!hasRules(component)) {
            if (Files.exists(Path.of(RULES))) {
                component.setRules("file:" + RULES);
            } else if (camel.getClassResolver().loadResourceAsURL(RULES) != null) {
                component.setRules("classpath:" + RULES);
            }
        }
        try {
            if (wantsStandardRoutes(camel, component)) {
                boolean withServer = hasServer(component);
                if (withServer) {
                    Path data = Path.of(component.getDataDirectory());
                    ensureLogin(
                            component.getHttp(), TemporaryStores.inPlaceOf(data).orElse(data));
                }
                camel.addRoutes(
                        new StandardRoutes(component.rulesSource().current().senders(), withServer));
            }
        } catch (Exception e) {
            throw RuntimeCamelException.wrapRuntimeException(e);
        }
    }

    @Override
    public void afterApplicationStart(CamelContext camel) {
        // Nothing is left to do.
    }

    private boolean wantsStandardRoutes(CamelContext camel, XiHeaderComponent component) {
        Boolean wanted = properties.standardRoutes();
        if (Boolean.FALSE.equals(wanted) || (wanted == null && yieldsToOwnRoutes(camel, component))) {
            return false;
        }
        if (!hasRules(component)) {
            String action =
                    "Put " + RULES + " in the working directory or on the class path, or set " + PREFIX + ".rules.";
            if (wanted != null) {
                throw new SetupException("The standard XI routes need rules, and there are none.", action);
            }
            LOG.info("The standard XI routes do not run, since there are no rules. {}", action);
        }
        return hasRules(component);
    }

    private static boolean hasRules(XiHeaderComponent component) {
        return component.getRules() != null || component.getRuleSet() != null;
    }

    /** Whether the application's own routes do the job of the standard ones. Routes that only read, write, map or call do not. */
    private static boolean yieldsToOwnRoutes(CamelContext camel, XiHeaderComponent component) {
        List<String> steps = ((ModelCamelContext) camel)
                .getRouteDefinitions().stream()
                        .flatMap(RoutesStartup::uris)
                        .filter(Objects::nonNull)
                        .map(uri -> SAME_JOB.matcher(resolved(camel, uri)))
                        .filter(Matcher::lookingAt)
                        .map(step -> "xiheader:" + step.group(2))
                        .distinct()
                        .toList();
        if (steps.isEmpty()) {
            return false;
        }
        boolean unserved = hasServer(component) && !steps.contains("xiheader:server");
        String text = "The standard XI routes do not run, since the application's own routes use "
                + String.join(", ", steps) + ". "
                + (unserved ? "None is from(\"xiheader:server\"), so XI senders get 404. " : "")
                + "The rules' sources are read only if you add SourceRoutes. Set " + PREFIX
                + ".standard-routes=true to run the standard routes beside yours, or false to do without them";
        if (unserved) {
            LOG.warn(text);
        } else {
            LOG.info(text);
        }
        return true;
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

    private static void ensureLogin(HttpOptions http, Path dataDirectory) {
        if ((http.getUsername() == null) != (http.getPassword() == null)) {
            throw new SetupException(
                    "The senders' login is incomplete.",
                    "Set both " + PREFIX + ".username and " + PREFIX + ".password.");
        }
        if (StandardRoutes.makeUpLogin(http)) {
            LOG.warn(
                    "{}.username and .password are not set. Until this application stops, XI senders can log in as {} with {}",
                    PREFIX,
                    http.getUsername(),
                    PasswordFiles.describe("sender", Objects.requireNonNull(http.getPassword()), dataDirectory));
        }
    }
}
