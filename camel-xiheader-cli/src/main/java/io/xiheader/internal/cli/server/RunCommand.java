// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.server;

import io.xiheader.component.http.HttpOptions;
import io.xiheader.internal.cli.io.EnvironmentSecrets;
import io.xiheader.internal.cli.io.InputFiles;
import io.xiheader.internal.cli.options.BrokerOptions;
import io.xiheader.internal.cli.options.CamelSettings;
import io.xiheader.internal.cli.options.StoreLocation;
import io.xiheader.internal.cli.options.TlsOptions;
import io.xiheader.internal.cli.rules.EndpointCheck;
import io.xiheader.internal.routes.PasswordFiles;
import io.xiheader.internal.routes.StandardRoutes;
import java.io.Console;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.BinaryOperator;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "run",
        description = "Runs a server that takes XI messages, routes and queues them by the rules, and delivers them.",
        footer = {
            "",
            "XIHEADER_USER and XIHEADER_PASSWORD set the senders' login. With neither those nor --logins, one is made up.",
            "",
            "XIHEADER_ADMIN_PASSWORD sets the password of the console's user admin, and XIHEADER_VIEWER_PASSWORD that of"
                    + " the read-only user viewer. With no login for the console, one is made up.",
            "",
            "A made-up password is printed on a terminal, and otherwise written to a file in the data folder."
        })
public final class RunCommand implements Callable<Integer> {
    private static final int MAX_PORT = 65_535;

    @Spec
    CommandSpec spec;

    @Option(
            names = "--rules",
            paramLabel = "F",
            required = true,
            description = "The rules file. Changes are picked up.")
    Path rules;

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The port; 0 is any free one (default: ${DEFAULT-VALUE}).")
    int port = 8080;

    @Option(names = "--host", paramLabel = "H", description = "The address to listen on (default: ${DEFAULT-VALUE}).")
    String host = "127.0.0.1";

    @Option(names = "--logins", paramLabel = "FILE", description = "The senders' logins, a line each: NAME: HASH.")
    @Nullable
    Path logins;

    @Mixin
    StoreLocation store;

    @Mixin
    CamelSettings settings;

    @Mixin
    TlsOptions tls;

    @Mixin
    BrokerOptions broker;

    @Override
    public Integer call() throws Exception {
        if (port < 0 || port > MAX_PORT) {
            throw new ParameterException(spec.commandLine(), "--port expects a number from 0 to " + MAX_PORT);
        }
        if (tls.truststore != null && tls.keystore == null) {
            throw new ParameterException(spec.commandLine(), "--truststore needs --keystore");
        }
        InputFiles.requireFile(rules);
        CamelContext context = settings.newContext();
        try (StandaloneServer server = new StandaloneServer(context)) {
            server.component().setRules("file:" + rules);
            store.applyTo(server.component());
            HttpOptions http = server.component().getHttp();
            http.setHost(host);
            http.setPort(port);
            http.setLoginsFile(logins == null ? null : logins.toString());
            tls.parameters(context).ifPresent(http::setSslContextParameters);
            EnvironmentSecrets.senderLogin().ifPresent(login -> {
                http.setUsername(login.user());
                http.setPassword(login.password());
            });
            broker.applyTo(context);
            CamelSettings.configureComponents(context);
            EndpointCheck.requireUsable(context, broker.url != null);
            boolean madeUp = StandardRoutes.makeUpLogin(http);
            ConsoleLogins console = ConsoleLogins.of(context);

            server.start(console.settings());

            PrintWriter out = spec.commandLine().getOut();
            out.println("Listening on " + server.address() + StandaloneServer.PATH);
            Path data = Path.of(server.component().getDataDirectory());
            BinaryOperator<String> inFile = (user, password) -> PasswordFiles.describe(user, password, data);
            boolean onTerminal = isOnTerminal();
            if (madeUp) {
                String user = Objects.requireNonNull(http.getUsername());
                String password = Objects.requireNonNull(http.getPassword());
                out.println("No login is set. Until this server stops, senders can "
                        + (onTerminal
                                ? "use:\n  XIHEADER_USER=" + user + " XIHEADER_PASSWORD=" + password
                                : "log in as " + user + " with " + inFile.apply(user, password)));
            }
            out.println(
                    onTerminal
                            ? console.announcement(server.address())
                            : console.announcement(server.address(), inFile));
            server.awaitShutdown();
        }
        return 0;
    }

    /** Any other output is likely to be kept as a log. */
    @SuppressWarnings("SystemConsoleNull") // isTerminal is asked where it exists
    private static boolean isOnTerminal() {
        Console console = System.console();
        try {
            // Java 22 to 24 have a console without a terminal too.
            return console != null
                    && (boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException beforeJava22) {
            return true;
        }
    }
}
