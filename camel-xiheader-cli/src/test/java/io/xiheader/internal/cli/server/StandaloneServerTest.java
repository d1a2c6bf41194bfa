// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.server;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.console.ConsoleSettings;
import io.xiheader.internal.cli.Cli;
import java.net.BindException;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StandaloneServerTest {
    /** The system's reasons are simulated, since a test cannot choose the machine's addresses, rights or language. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Address already in use             | Choose another port with --port
            Cannot assign requested address    | Give --host an address of this machine
            Can't assign requested address     | Give --host an address of this machine
            Permission denied                  | Choose a port above 1023 with --port
            Die Adresse wird bereits verwendet | Check --host and --port
            """)
    void theAdviceFitsTheReasonWhyItCannotListen(String reason, String advice) {
        CamelContext context = new DefaultCamelContext() {
            @Override
            public void start() {
                throw new IllegalStateException(new BindException(reason));
            }
        };
        try (StandaloneServer server = new StandaloneServer(context)) {
            server.component().setRules("file:" + Cli.EXAMPLES.resolve("rules.yaml"));
            server.component().getHttp().setHost("127.0.0.1");
            server.component().getHttp().setPort(80);

            assertThatThrownBy(() -> server.start(new ConsoleSettings().admin("admin", "secret")))
                    .hasMessage("Cannot listen on port 80 of 127.0.0.1: " + reason + ". " + advice);
        }
    }
}
