// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.migration;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.internal.cli.Cli;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the command adds to the importer, which has its own tests. */
class ImportCommandTest {
    @TempDir
    Path folder;

    @Test
    void theRulesGoToStandardOutputAndTheReportToStandardErrorWithoutControlCharacters() throws IOException {
        Files.writeString(folder.resolve("ico.xml"), """
                <IntegratedConfigurationReadResponse><IntegratedConfiguration><IntegratedConfigurationID>
                <SenderComponentID>SHOP</SenderComponentID><InterfaceName>Order_Out</InterfaceName>
                <InterfaceNamespace>urn:example:orders</InterfaceNamespace>
                </IntegratedConfigurationID></IntegratedConfiguration></IntegratedConfigurationReadResponse>
                """);
        Files.writeString(folder.resolve("notes\u001B[2J.txt"), "no export");

        Cli imported = Cli.run("import", folder);

        assertThat(imported.exit()).as(imported.err()).isZero();
        assertThat(imported.out()).contains("senderService: SHOP");
        assertThat(imported.err()).startsWith("Read 1 configuration").contains("notes?[2J.txt");
    }

    @Test
    void aFailureWritesNoRules() throws IOException {
        Cli imported = Cli.run("import", Files.writeString(folder.resolve("ico.xml"), "<a>"));

        assertThat(imported.exit()).isEqualTo(1);
        assertThat(imported.out()).isEmpty();
        assertThat(imported.err()).startsWith("xiheader: ").contains("ico.xml").hasLineCount(1);
    }

    @Test
    void progressIsOneLineThatVanishes() {
        StringWriter shown = new StringWriter();
        try (ProgressLine progress = new ProgressLine(new PrintWriter(shown), () -> true)) {
            IntStream.range(0, 250).forEach(i -> progress.objectRead());
        }

        assertThat(shown).hasToString("\rReading: 100 objects\rReading: 200 objects\r" + " ".repeat(20) + "\r");
    }
}
