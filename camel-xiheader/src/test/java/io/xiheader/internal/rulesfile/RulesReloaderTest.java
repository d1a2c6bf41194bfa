// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.rulesfile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.internal.rulesfile.RulesReloader.Outcome;
import io.xiheader.rules.RuleSet;
import io.xiheader.rules.RulesException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RulesReloaderTest {
    private static final String RECEIVERS = """
              - {service: A, endpoint: "mock:a"}
              - service: B
                endpoint: file:out/b
                maxBacklog: 1000
            """;
    private static final String ROUTING = """
              - name: orders
                match:
                  interface: Order_Out
                rules:
                  - to: [A]
                  - to:
                    - service: B
                      mapping: xslt:b.xsl
            """;
    private static final String WHOLE = "version: 1\nreceivers:\n" + RECEIVERS + "routing:\n" + ROUTING;

    private final AtomicLong nanos = new AtomicLong();
    private Path file;
    private RulesReloader reloader;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        file = Files.writeString(folder.resolve("rules.yaml"), rules("A"));
        reloader = new RulesReloader("rules.yaml", () -> Files.readAllBytes(file), nanos::get);
    }

    @Test
    void anErrorWhileLoadingIsTheFilesProblemAndTheNextVersionIsTaken() {
        AtomicReference<String> text = new AtomicReference<>("version: 1");
        RulesReloader reloading =
                new RulesReloader("rules.yaml", () -> text.get().getBytes(StandardCharsets.UTF_8));
        reloading.alsoCheck(rules -> {
            if (rules.receivers().isEmpty()) {
                throw new NoClassDefFoundError("Gone");
            }
        });

        text.set("version: 1 # changed");
        assertThat(reloading.reloadNow()).isEqualTo(RulesReloader.Outcome.REFUSED);
        assertThat(reloading.problem().orElseThrow()).hasMessageContaining("Gone");

        text.set("version: 1\nreceivers: {service: A, endpoint: 'log:a'}");
        assertThat(reloading.reloadNow()).isEqualTo(RulesReloader.Outcome.RELOADED);
        assertThat(reloading.current().receivers()).hasSize(1);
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

    @ParameterizedTest
    @MethodSource("nextVersions")
    void noCutOffFileIsTakenBeforeItsWriterCanFinish(String next) {
        for (String lineEnd : List.of("\n", "\r\n")) {
            byte[] whole = next.replace("\n", lineEnd).getBytes(UTF_8);
            for (int length = 0; length < whole.length; length++) {
                AtomicReference<byte[]> content = new AtomicReference<>(WHOLE.getBytes(UTF_8));
                RulesReloader watching = new RulesReloader("rules.yaml", content::get, nanos::get);
                content.set(Arrays.copyOf(whole, length));

                watching.poll();
                watching.poll();

                assertThat(watching.current().toYaml())
                        .as("cut off after:%n%s", new String(content.get(), UTF_8))
                        .isIn(canonical(WHOLE), canonical(next));
            }
        }
    }

    static List<String> nextVersions() {
        return List.of(
                WHOLE,
                WHOLE.replace("receivers:\n", "receivers:\n  - {service: NEW, endpoint: 'mock:new'}\n"),
                WHOLE.replace(
                        "routing:\n",
                        "routing:\n" + ROUTING.replace("orders", "new").replace("Order", "New")),
                WHOLE.replace("file:out/b", "file:elsewhere/b"),
                WHOLE.replace("name: orders", "name: renamed"),
                WHOLE.replace("        mapping: xslt:b.xsl\n", "        mapping: xslt:c.xsl\n"),
                "version: 1\nrouting:\n" + ROUTING + "receivers:\n" + RECEIVERS);
    }

    static List<String> removals() {
        return List.of(
                WHOLE.replace("    maxBacklog: 1000\n", ""),
                WHOLE.replace("      - to: [A]\n", ""),
                WHOLE.replace("        mapping: xslt:b.xsl\n", ""));
    }

    @ParameterizedTest
    @MethodSource("removals")
    void aRemovalIsTakenWhenItHasStoodForTenSeconds(String next) throws IOException {
        putInForce(WHOLE);
        assertThat(change(next + "# still writing\n")).isEqualTo(Outcome.WAITING);
        assertThat(pollAfter(9)).isEqualTo(Outcome.UNCHANGED);
        assertThat(change(next)).isEqualTo(Outcome.WAITING);
        assertThat(pollAfter(9)).isEqualTo(Outcome.UNCHANGED);
        assertThat(reloader.isWaiting()).isTrue();
        assertThat(reloader.current().toYaml()).isEqualTo(canonical(WHOLE));

        assertThat(pollAfter(1)).isEqualTo(Outcome.RELOADED);

        assertThat(reloader.isWaiting()).isFalse();
        assertThat(reloader.current().toYaml()).isEqualTo(canonical(next));
        assertThat(pollAfter(1)).isEqualTo(Outcome.UNCHANGED);
    }

    static List<String> additionsAndChanges() {
        return List.of(
                WHOLE + "      - to: [B]\n",
                WHOLE + "# a comment",
                WHOLE.replace("file:out/b", "file:out"),
                WHOLE.replace("b.xsl", "c.xsl"),
                canonical(WHOLE));
    }

    @ParameterizedTest
    @MethodSource("additionsAndChanges")
    void aFileThatIsFinishedEndsTheWait(String next) throws IOException {
        putInForce(WHOLE);
        assertThat(change("version: 1\n")).isEqualTo(Outcome.WAITING);

        assertThat(change(next)).isEqualTo(Outcome.RELOADED);

        assertThat(reloader.isWaiting()).isFalse();
        assertThat(pollAfter(20)).isEqualTo(Outcome.UNCHANGED);
        assertThat(reloader.current().toYaml()).isEqualTo(canonical(next));
    }

    @Test
    void anExplicitReloadTakesAWaitingVersionAtOnce() throws IOException {
        assertThat(change("version: 1\n")).isEqualTo(Outcome.WAITING);

        assertThat(reloader.reloadNow()).isEqualTo(Outcome.RELOADED);

        assertThat(reloader.current().receivers()).isEmpty();
    }

    private void putInForce(String rules) throws IOException {
        Files.writeString(file, rules);
        assertThat(reloader.reloadNow()).isEqualTo(Outcome.RELOADED);
    }

    private Outcome change(String rules) throws IOException {
        Files.writeString(file, rules);
        reloader.poll();
        return reloader.poll();
    }

    private Outcome pollAfter(int seconds) {
        nanos.addAndGet(Duration.ofSeconds(seconds).toNanos());
        return reloader.poll();
    }

    private static String canonical(String rules) {
        return RuleSet.load(rules.getBytes(UTF_8), "rules.yaml").toYaml();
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
