// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli;

import static io.xiheader.internal.cli.ManualPages.ROOT;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.XiHeaderConstants;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs what the manual shows. */
class ManualTest {

    @TempDir
    Path folder;

    private static String block(String page, String language) throws IOException {
        return ManualPages.blocks(ROOT.resolve(page), language).get(0);
    }

    @Test
    void explainPrintsWhatTheManualShows() throws IOException {
        String[] session = block("docs/command-line.md", "console").split("\n", 2);

        Cli shown = Cli.run((Object[]) session[0]
                .replace("$ ./xiheader ", "")
                .replace("examples/", "../examples/")
                .split(" "));

        assertThat(shown).isEqualTo(new Cli(0, session[1], ""));
    }

    @Test
    void everyCommandInTheManualIsOneThatTheProgramTakes() throws IOException {
        List<String> commands = new ArrayList<>();
        for (Path page : ManualPages.pages()) {
            Pattern.compile("(?m)^[^`\n]*\\./xiheader ([^#|<>`\n]*)")
                    .matcher(Files.readString(page).replace("\\\n", " "))
                    .results()
                    .forEach(found -> commands.add(found.group(1).strip()));
        }

        assertThat(commands)
                .hasSizeGreaterThan(10)
                .allSatisfy(command -> assertThat(XiHeaderCommand.commandLine()
                                .parseArgs(command.replaceAll("\"[^\"]*\"", "quoted")
                                        .split("\\s+"))
                                .hasSubcommand())
                        .as(command)
                        .isTrue());
    }

    @Test
    void theManualsStylesheetGetsTheSender() throws Exception {
        Path stylesheet = Files.writeString(folder.resolve("log.xsl"), block("docs/java.md", "xml"));

        CamelContext context = new DefaultCamelContext();
        try {
            context.start();
            assertThat(context.createProducerTemplate()
                            .requestBodyAndHeader(
                                    "xiheader:map:file:" + stylesheet,
                                    "<o/>",
                                    XiHeaderConstants.SENDER_SERVICE,
                                    "SHOP",
                                    String.class))
                    .endsWith("<Log from=\"SHOP\"><o/></Log>");
        } finally {
            context.stop();
        }
    }
}
