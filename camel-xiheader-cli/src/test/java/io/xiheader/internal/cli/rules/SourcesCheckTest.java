// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.internal.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SourcesCheckTest {
    @TempDir
    Path folder;

    private Path rulesWith(String endpoint) throws IOException {
        return Files.writeString(folder.resolve("rules.yaml"), """
                version: 1
                senders: [{service: S, endpoint: "%s"}]
                receivers: [{service: A, endpoint: "log:a"}]
                routing:
                  - match: {senderService: S}
                    rules: [{when: {dynamic: {namespace: "http://sap.com/xi/XI/System/File", name: FileName}, equals: x}, to: A}]
                """.formatted(endpoint));
    }

    @ParameterizedTest
    @ValueSource(strings = {"timer:tick", "direct:in", "kafka:orders", "xiheader:queue:other"})
    void checkRefusesWhatRunRefuses(String endpoint) throws IOException {
        Path rules = rulesWith(endpoint);

        Cli checked = Cli.run("check", rules);
        Cli ran = Cli.run("run", "--rules", rules, "--port", 0, "--data", folder.resolve("data"));

        assertThat(checked.exit()).isOne();
        assertThat(checked.err()).contains("sender S is neither a JMS destination nor a folder");
        assertThat(ran.err()).contains(checked.err());
    }

    @ParameterizedTest
    @CsvSource({
        "file:in?bogus=1, bogus",
        "file:in?delay=soon, delay",
        "sftp://127.0.0.1:1/in, needs the option username",
        "sftp://127.0.0.1:1/in?username=u&fingerprint=zz, The fingerprint 'zz'",
        "ftp://127.0.0.1:1/in?charset=UTF-8, use the key encoding"
    })
    void bothRefuseAnOptionThatCannotWork(String endpoint, String reason) throws IOException {
        Path rules = rulesWith(endpoint);

        Cli checked = Cli.run("check", rules);

        assertThat(checked.exit()).isOne();
        assertThat(checked.err()).contains("sender S", reason);
        assertThat(Cli.run("run", "--rules", rules, "--port", 0, "--data", folder.resolve("data"))
                        .err())
                .contains(reason);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"file:in?idempotentRepository=#seen", "file:in", "sftp:{{bank}}", "ftps:{{bank}}", "{{source}}"})
    void sourcesOfFilesPass(String endpoint) throws IOException {
        Cli checked = Cli.run("check", rulesWith(endpoint));

        assertThat(checked.exit()).isZero();
        assertThat(checked.out()).doesNotContain("Warning");
    }

    @ParameterizedTest
    @ValueSource(strings = {"format: soap", "format: json", "format: idoc"})
    void aConditionThatIsSureToFindNothingIsRefused(String sender) throws IOException {
        Path rules = rulesWith("-");
        String text = Files.readString(rules).replace("endpoint: \"-\"", sender);
        Files.writeString(rules, text);

        Cli checked = Cli.run("check", rules);

        assertThat(checked.exit()).isOne();
        assertThat(checked.err()).contains("tests the attribute FileName");
        assertThat(Cli.run("run", "--rules", rules, "--port", 0, "--data", folder.resolve("data"))
                        .err())
                .contains(checked.err());

        for (String uncertain : new String[] {
            text.replace("senders: [", "senders: [{service: S, login: s}, "),
            text.replace(sender, "format: payload, endpoint: \"jms:queue:in\""),
            text.replace("rules: [", "rules: [{todo: later}, ")
        }) {
            Cli warned = Cli.run("check", Files.writeString(rules, uncertain));
            assertThat(warned.exit()).isZero();
            assertThat(warned.out()).contains("Warning", "never fills");
        }
    }

    @Test
    void aMissingComponentAndAnAttributeThatIsNeverFilledAreReported() throws IOException {
        assertThat(Cli.run("check", rulesWith("wmq:queue:in")).out())
                .contains("run has no component wmq:", "tests the attribute FileName", "the source of S never fills");
    }
}
