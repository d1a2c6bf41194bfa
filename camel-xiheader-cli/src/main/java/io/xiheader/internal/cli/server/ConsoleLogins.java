// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.server;

import io.xiheader.console.ConsoleSettings;
import io.xiheader.internal.cli.io.BadInputException;
import io.xiheader.internal.cli.io.EnvironmentSecrets;
import io.xiheader.internal.http.login.Password;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;

/**
 * Who may sign in to the server's console.
 *
 * @param madeUpPassword the administrator's, if no login was given
 */
public record ConsoleLogins(ConsoleSettings settings, Optional<String> madeUpPassword) {
    private static final String ADMIN = "admin";
    private static final Pattern PERSONAL = Pattern.compile("console\\.(admins|viewers)\\.(.+)");

    /** Those of the environment, and those of properties such as {@code console.admins.NAME}. */
    public static ConsoleLogins of(CamelContext context) {
        ConsoleSettings settings = new ConsoleSettings();
        fromEnvironment(ADMIN, settings::admin);
        fromEnvironment("viewer", settings::viewer);
        Properties properties = context.getPropertiesComponent().loadProperties();
        for (String key : properties.stringPropertyNames()) {
            Matcher login = PERSONAL.matcher(key);
            if (login.matches()) {
                (login.group(1).equals("admins") ? settings.getAdmins() : settings.getViewers())
                        .put(login.group(2), properties.getProperty(key));
            } else if (key.equals("console.payloadReaders")) {
                Stream.of(properties.getProperty(key).split(",", -1))
                        .map(String::strip)
                        .filter(name -> !name.isEmpty())
                        .forEach(settings::payloadReader);
            } else if (key.startsWith("console.")) {
                throw new BadInputException("The property " + key
                        + " is unknown; expected console.admins.NAME, console.viewers.NAME or console.payloadReaders");
            }
        }
        if (settings.getAdmins().isEmpty() && settings.getViewers().isEmpty()) {
            String password = Password.random();
            return new ConsoleLogins(settings.admin(ADMIN, password), Optional.of(password));
        }
        return new ConsoleLogins(settings, Optional.empty());
    }

    /** Where the console is, and how to get in if nobody could know. */
    public String announcement(String address) {
        return announcement(address, (user, password) -> "the password " + password);
    }

    /** The same, with other words for a user's password. */
    String announcement(String address, BinaryOperator<String> words) {
        return "The console is at " + address + settings.getPath()
                + madeUpPassword
                        .map(password -> "\n  Until this server stops, sign in as " + ADMIN + " with "
                                + words.apply(ADMIN, password))
                        .orElse("");
    }

    private static void fromEnvironment(String role, BiConsumer<String, String> add) {
        String prefix = "XIHEADER_" + role.toUpperCase(Locale.ROOT);
        Optional<String> user = EnvironmentSecrets.get(prefix + "_USER");
        Optional<String> password = EnvironmentSecrets.get(prefix + "_PASSWORD");
        if (user.isPresent() && password.isEmpty()) {
            throw new BadInputException(prefix + "_USER is set, but " + prefix + "_PASSWORD is not");
        }
        password.ifPresent(given -> add.accept(user.orElse(role), given));
    }
}
