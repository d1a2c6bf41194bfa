// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.starter;

import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.core.env.Environment;

/** Boot's own binder leaves a placeholder without a value as it is, which would make its text the password. */
final class StrictBinder {
    private StrictBinder() {}

    static Binder of(Environment environment) {
        return new Binder(
                ConfigurationPropertySources.get(environment),
                value -> value instanceof String text ? resolved(environment, text) : value);
    }

    private static String resolved(Environment environment, String text) {
        try {
            return environment.resolveRequiredPlaceholders(text);
        } catch (IllegalArgumentException e) {
            // The rest of Spring's message quotes the value, which may be a password.
            String reason = String.valueOf(e.getMessage()).split(" in value ", 2)[0];
            throw new SetupException(
                    "A property under " + StarterProperties.PREFIX + " is incomplete. " + reason + ".",
                    "Set that variable or property.");
        }
    }
}
