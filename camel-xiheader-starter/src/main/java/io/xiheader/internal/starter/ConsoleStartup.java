// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.starter;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.console.ConsoleSettings;
import io.xiheader.console.XiConsole;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.spring.boot.CamelContextConfiguration;
import org.springframework.core.env.Environment;

/** Adds the web console, as its properties describe it. */
final class ConsoleStartup implements CamelContextConfiguration {
    static final String PREFIX = StarterProperties.PREFIX + ".console";

    private final Environment environment;

    ConsoleStartup(Environment environment) {
        this.environment = environment;
    }

    @Override
    public void beforeApplicationStart(CamelContext camel) {
        if (camel.hasService(XiConsole.class) != null) {
            return;
        }
        if (!RoutesStartup.hasServer(XiHeaderComponent.of(camel))) {
            throw new SetupException(
                    "The console needs a web server, and this application has no servlet one.",
                    "Set " + StarterProperties.PREFIX + ".port, which starts one.");
        }
        XiConsole console = console(camel);
        try {
            camel.addService(console);
        } catch (Exception e) {
            throw RuntimeCamelException.wrapRuntimeException(e);
        }
    }

    @Override
    public void afterApplicationStart(CamelContext camel) {
        // Nothing is left to do.
    }

    private XiConsole console(CamelContext camel) {
        ConsoleSettings settings = StrictBinder.of(environment).bindOrCreate(PREFIX, ConsoleSettings.class);
        resolve(camel, "admins", settings.getAdmins());
        resolve(camel, "viewers", settings.getViewers());
        try {
            return new XiConsole(settings);
        } catch (IllegalArgumentException e) {
            throw new SetupException(
                    e.getMessage() + ".",
                    "Correct the properties under " + PREFIX + ". A login is " + PREFIX + ".admins.NAME=PASSWORD.");
        }
    }

    private static void resolve(CamelContext camel, String role, Map<String, String> logins) {
        logins.replaceAll(
                (name, password) -> ComponentOptions.resolved(camel, PREFIX + "." + role + "." + name, password));
    }
}
