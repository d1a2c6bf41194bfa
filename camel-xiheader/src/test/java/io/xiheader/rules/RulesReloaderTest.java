// SPDX-License-Identifier: Apache-2.0
package io.xiheader.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.rules.RulesReloader.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RulesReloaderTest {
    private Path file;
    private RulesReloader reloader;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        file = Files.writeString(folder.resolve("rules.yaml"), rules("A"));
        reloader = new RulesReloader("rules.yaml", () -> Files.readAllBytes(file));
    }

    @Test
    void aChangeIsTakenOnceTheFileHasStoppedChanging() throws IOException {
        Files.writeString(file, "version: 1\n");
        assertThat(reloader.poll()).isEqualTo(Outcome.UNCHANGED);
        Files.writeString(file, rules("B"));
        assertThat(reloader.poll()).isEqualTo(Outcome.UNCHANGED);
        assertThat(reloader.current().receiver("A")).isPresent();

        assertThat(reloader.poll()).isEqualTo(Outcome.RELOADED);
        assertThat(reloader.current().receiver("B")).isPresent();
        assertThat(reloader.poll()).isEqualTo(Outcome.UNCHANGED);
    }

    @ParameterizedTest
    @CsvSource({"'',the file is empty", "'version: 1\nreceivers: [',not valid YAML", ",no such file"})
    void aBadFileLeavesTheOldRulesInForceAndIsReportedOnce(String content, String cause) throws IOException {
        RuleSet old = reloader.current();
        Files.delete(file);
        if (content != null) {
            Files.writeString(file, content);
        }

        assertThat(List.of(reloader.poll(), reloader.poll(), reloader.poll()))
                .containsExactly(Outcome.UNCHANGED, Outcome.REFUSED, Outcome.UNCHANGED);
        assertThat(reloader.current()).isSameAs(old);
        assertThat(reloader.problem().orElseThrow()).hasMessageContaining(cause);

        Files.writeString(file, rules("A"));
        assertThat(reloader.reloadNow()).isEqualTo(Outcome.RELOADED);
        assertThat(reloader.problem()).isEmpty();
    }

    @Test
    void aBadFileAtTheStartIsAnError() {
        assertThatThrownBy(() -> new RulesReloader("rules.yaml", () -> new byte[0]))
                .isInstanceOf(RulesException.class);
    }

    private static String rules(String receiver) {
        return "version: 1\nreceivers: [{service: " + receiver + ", endpoint: 'mock:x'}]\n";
    }
}
