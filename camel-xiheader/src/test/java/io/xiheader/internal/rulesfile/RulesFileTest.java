// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.rulesfile;

import static io.xiheader.rules.Fixtures.bytes;
import static io.xiheader.rules.Fixtures.load;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.header.HeaderField;
import io.xiheader.header.Priority;
import io.xiheader.match.Match;
import io.xiheader.priority.PriorityRule;
import io.xiheader.rules.RuleSet;
import io.xiheader.rules.RulesException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RulesFileTest {
    private static final String FILE = """
            # Our rules \uD83D\uDE00
            version: 1
            priorities:   # agreed with sales
              # Customers wait for these.
              - name: rush     # since May
                priority: high
                match: {interface: "Rush#1"}

              # The night's loads
              - {name: bulk,   priority: low,   match: {interface: Bulk*}}  # big

            # Where it all goes
            receivers:
              - {service: A, endpoint: "mock:a"}
            """;
    private static final PriorityRule RUSH = rule("rush", Priority.HIGH, "Rush#1");
    private static final PriorityRule BULK = rule("bulk", Priority.LOW, "Bulk*");
    private static final PriorityRule NEW = rule("new", Priority.LOW, "*New");
    private static final PriorityRule MORE = rule("more", Priority.LOW, "More");

    @Test
    void anAddedRuleIsOneMoreLine() {
        assertThat(save(FILE, RUSH, BULK, MORE))
                .isEqualTo(
                        FILE.replace("# big\n", "# big\n  - {name: more, priority: low, match: {interface: More}}\n"));
    }

    @Test
    void aChangedRuleKeepsItsCommentsAndTheOthersTheirText() {
        assertThat(save(FILE, rule("hurry", Priority.NORMAL, "Rush#1"), BULK)).isEqualTo(FILE.replace("""
                  - name: rush     # since May
                    priority: high
                    match: {interface: "Rush#1"}
                """, """
                  # since May
                  - {name: hurry, priority: normal, match: {interface: "Rush#1"}}
                """));
    }

    @Test
    void aRuleThatIsAddedWhereOneWasDeletedGetsNoneOfItsComments() {
        String more = "  - {name: more, priority: low, match: {interface: More}}\n";

        assertThat(save(FILE, MORE, BULK))
                .contains("# agreed with sales\n" + more + "  # Customers wait for these.\n")
                .doesNotContain("since May");
        assertThat(save(FILE, RUSH, MORE))
                .contains("\"Rush#1\"}\n" + more + "\n  # The night's loads\n")
                .doesNotContain("# big");
    }

    @Test
    void rulesCanBeDeletedAndMoved() {
        assertThat(save(FILE, RUSH)).isEqualTo(FILE.replaceAll("  - \\{name: bulk.*\n", ""));
        assertThat(save(FILE))
                .contains("# Customers wait", "# Where it all goes")
                .doesNotContain("name:");
        assertThat(save(FILE, BULK, RUSH))
                .containsSubsequence("night's", "name: bulk", "Customers", "name: rush", "Where");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,\uFEFF", "UTF-16LE,\uFEFF", "UTF-8,''"})
    void encodingAndLineEndsAreKept(String encoding, String mark) {
        Function<String, byte[]> windows =
                text -> (mark + text.replace("\n", "\r\n")).getBytes(Charset.forName(encoding));
        PriorityRule changed = rule("rush", Priority.LOW, "Eilig_ü");

        assertThat(RulesFile.withPriorities(windows.apply(FILE), "f", List.of(changed, BULK, MORE)))
                .isEqualTo(windows.apply(save(FILE, changed, BULK, MORE)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "version: 1 # kept",
                "version: 1\n...\n# kept\n",
                "  version: 1 # kept\n",
                "priorities: # kept\nversion: 1\n",
                "version: 1 # kept\npriorities:",
                "version: 1\npriorities: [] # kept\n",
                "version: 1\npriorities: [\n  # kept\n  {name: a, priority: low}\n ]\n",
                "version: 1\npriorities:\n  name: a # kept\n  priority: low\n",
                "version: 1\npriorities:\n-\n  priority: low\n  name: >\n    a\n\n# kept\n",
                "version: 1 # kept\npriorities:\n- {name: a, priority: low}",
                "{\"version\": 1} # kept",
                "{version: 1, priorities: [{name: a, priority: low}]} # kept"
            })
    void anyLayoutCanBeSavedInto(String file) {
        String saved = save(file, NEW);

        assertThat(load(saved).priorities()).containsExactly(NEW);
        assertThat(saved).contains("# kept");
    }

    @Test
    void nothingTypedCanAddAnythingButAPriorityRule() {
        Random random = new Random(4);
        List<String> pieces = List.of(
                "\"",
                "'",
                "\\",
                "}",
                "]",
                ", ",
                ": ",
                " #",
                "- ",
                "&a",
                "!",
                "|",
                "{{x}}",
                "\u2028",
                "\uFEFF",
                "\uD800",
                "\uD83D\uDE00",
                "\u00A0",
                "u\u0308",
                "receivers",
                "null",
                "%",
                "---");
        Supplier<String> typed = () -> random.ints(1 + random.nextInt(5), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(Collectors.joining());
        for (int i = 0; i < 300; i++) {
            PriorityRule rule = rule("x" + typed.get(), Priority.LOW, typed.get());

            RuleSet saved = load(save(FILE, rule));
            assertThat(saved.priorities()).containsExactly(rule);
            assertThat(saved.toYaml())
                    .isEqualTo(load(FILE).withPriorities(List.of(rule)).toYaml());
        }
        assertThatThrownBy(() -> rule("a\nreceivers:", Priority.LOW, "x")).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void conflictingRulesAreNotSaved() {
        assertThatThrownBy(() -> save(FILE, BULK, NEW))
                .isInstanceOf(RulesException.class)
                .hasMessageContainingAll("'bulk'", "'new'", "'BulkNew'");
    }

    @Test
    void aRuleThatHoldsAnAnchorForAnotherSectionIsNotSilentlyLost() {
        String file =
                "version: 1\npriorities:\n- {name: a, priority: low, match: &m {interface: X}}\nrouting: [{match: *m}]\n";

        assertThatThrownBy(() -> save(file)).hasMessageContaining("edit it by hand");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void replacingFollowsALinkKeepsPermissionsAndRefusesAChangedFile(@TempDir Path folder) throws IOException {
        Path real = Files.writeString(folder.resolve("real.yaml"), "old");
        Path link = Files.createSymbolicLink(folder.resolve("rules.yaml"), real);
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
        String seen = RulesFile.fingerprint(bytes("old"));

        RulesFile.replace(link, seen, bytes("mine"));

        assertThatThrownBy(() -> RulesFile.replace(link, seen, bytes("theirs")))
                .isInstanceOf(RulesFile.ChangedException.class);
        assertThat(real).hasContent("mine");
        assertThat(Files.getPosixFilePermissions(real)).isEqualTo(PosixFilePermissions.fromString("rw-r-----"));
        assertThat(folder.toFile().list()).containsOnly("real.yaml", "rules.yaml");
    }

    private static PriorityRule rule(String name, Priority priority, String sent) {
        return new PriorityRule(name, priority, Match.of(HeaderField.INTERFACE, sent));
    }

    private static String save(String file, PriorityRule... rules) {
        return new String(RulesFile.withPriorities(bytes(file), "rules.yaml", List.of(rules)), StandardCharsets.UTF_8);
    }
}
