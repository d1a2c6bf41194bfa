// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.starter;

import static io.xiheader.internal.starter.StarterProperties.PREFIX;

import io.xiheader.component.XiHeaderComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.camel.CamelContext;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.spring.boot.CamelContextConfiguration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs once Camel has collected the application's own routes, and adds what they leave open. */
final class RoutesStartup implements CamelContextConfiguration {
    private static final Logger LOG = LoggerFactory.getLogger(RoutesStartup.class);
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
                camel.addRoutes(new StandardRoutes(component));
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
        if (Boolean.FALSE.equals(wanted) || (wanted == null && StandardRoutes.areReplacedIn(camel))) {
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
}
