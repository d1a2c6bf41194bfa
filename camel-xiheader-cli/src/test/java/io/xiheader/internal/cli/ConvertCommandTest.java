// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConvertCommandTest {
    private static final Path PAGE = ManualPages.ROOT.resolve("docs/content-conversion.md");

    @TempDir
    Path folder;

    private Path rules;
    private Path statement;

    @BeforeEach
    void writeTheManualsFiles() throws IOException {
        rules = Files.writeString(folder.resolve("rules.yaml"), block("yaml"));
        statement = Files.writeString(folder.resolve("statement.csv"), block("csv"));
    }

    @Test
    void bothDirectionsGiveWhatTheManualShows() throws IOException {
        Cli read = convert("--rules", rules, "--sender", "BANK", statement);
        Path first = Files.writeString(folder.resolve("first.xml"), block("xml"));

        assertThat(read.out()).startsWith(block("xml"));
        assertThat(read.err()).contains("3 messages");
        assertThat(convert("--rules", rules, "--receiver", "LEDGER", first).out())
                .isEqualTo(block("text").lines().findFirst().orElseThrow() + "\n");
    }

    @Test
    void aBadLineGivesItsNumberAndNoOutputInExplainToo() throws IOException {
        assertThat(Cli.run("explain", "--rules", rules, "--sender", "BANK", statement)
                        .out())
                .contains("LEDGER");
        Files.writeString(statement, block("csv") + "4711\n");

        Cli converted = convert("--rules", rules, "--sender", "BANK", statement);

        assertThat(converted.exit()).isOne();
        assertThat(converted.out()).isEmpty();
        assertThat(converted.err()).contains("statement.csv: Line 5 has 1 field, but Booking has 4");
        assertThat(Cli.run("explain", "--rules", rules, "--sender", "BANK", statement)
                        .err())
                .isEqualTo(converted.err());
    }

    @Test
    void aChannelConvertsInItsDirection() throws IOException {
        Path channel = Files.writeString(folder.resolve("channel.xml"), """
                <CommunicationChannel><Direction>Receiver</Direction><MessageProtocol>FileCSV</MessageProtocol>
                <AdapterSpecificAttribute><Name>file.recordsetStructure</Name><Value>R</Value></AdapterSpecificAttribute>
                <AdapterSpecificTableAttribute><Name>file.conversionParameters</Name><ValueTableRow>
                <ValueTableCell><ColumnName>file.addConvParamName</ColumnName><Value>R.fieldSeparator</Value></ValueTableCell>
                <ValueTableCell><ColumnName>file.addConvParamValue</ColumnName><Value>'0x09'</Value></ValueTableCell>
                </ValueTableRow></AdapterSpecificTableAttribute></CommunicationChannel>""");
        Path document = Files.writeString(folder.resolve("in.xml"), "<D><R><a>1</a><b>2</b></R></D>");

        assertThat(convert("--channel", channel, document)).isEqualTo(new Cli(0, "1\t2\n", ""));
        assertThat(convert("--channel", document, document).err()).contains("this is no Integration Directory export");
    }

    @Test
    void aWrongChoiceIsExplained() {
        assertThat(convert("--rules", rules, statement).exit()).isEqualTo(2);
        assertThat(convert("--rules", rules, "--sender", "LEDGER", statement).err())
                .contains("no entry with a content conversion");
        assertThat(convert("--rules", rules, "--sender", "BANK", "--interface", "Other", statement)
                        .err())
                .contains("for Statement_Out; choose one with --interface");
    }

    private static String block(String language) throws IOException {
        return ManualPages.blocks(PAGE, language).get(0);
    }

    /** The result is bytes, and so goes to the real standard output. */
    private static Cli convert(Object... words) {
        PrintStream original = System.out;
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        System.setOut(new PrintStream(out));
        try {
            Cli run = Cli.run(
                    Stream.concat(Stream.of("convert"), Stream.of(words)).toArray());
            return new Cli(run.exit(), out.toString(UTF_8), run.err());
        } finally {
            System.setOut(original);
        }
    }
}
