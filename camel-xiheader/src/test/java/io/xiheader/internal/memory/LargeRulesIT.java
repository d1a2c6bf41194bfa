// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.xiheader.internal.format.xi.Samples;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each large file is loaded or refused by a running server, which then still takes messages and later changes. */
class LargeRulesIT {
    private static final String HEAD = "version: 1\nreceivers: [{service: ERP, endpoint: 'file:out'}]\n";

    @TempDir
    static Path folder;

    private static SmallHeapServer server;

    @BeforeAll
    static void start() throws IOException {
        server = new SmallHeapServer(folder, HEAD);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void largeRulesReplaceLargeRules() throws IOException {
        for (int count : new int[] {100_000, 100_001}) {
            reload(priorities(count, i -> "interface: 'Order_" + i + "_*'"), count + " priorities");
        }
        for (int count : new int[] {24_000, 24_001}) {
            reload(routing(count, i -> "senderService: S" + i + ", interface: Order_Out"), count + " entries");
        }
    }

    @Test
    void whatDoesNotFitIsRefusedWithTheRemedy() throws IOException {
        reload(
                priorities(90_000, i -> "senderService: 'S" + i + "_*', interface: '*_" + i + "'"),
                "a quarter of the heap; give Java");
        reload(HEAD + "# a comment\n".repeat(5_000_000), "4 % of the heap; give Java");
        reload(routing(100_000, i -> "senderService: S" + i), "keys and values");
        reload(HEAD + "parties: [" + "a,".repeat(4_000_000) + "]\n", "rules.yaml:3: the file has more than");
    }

    @Test
    void manyConflictsAreReportedInPart() throws IOException {
        reload(priorities(100_000, i -> "senderService: SHOP"), "Any further conflicts of 'p0' are not listed");
        reload(
                priorities(80_000, i -> i % 2 == 0 ? "senderService: S" + i : "interface: I" + i),
                "neither is more specific");
    }

    private static void reload(String rules, String outcome) throws IOException {
        server.saveRules(rules);
        await().atMost(Duration.ofMinutes(2)).until(() -> server.ask("rules").contains(outcome));
        assertThat(server.post(Samples.order()).join().statusCode()).isEqualTo(200);
    }

    private static String priorities(int count, IntFunction<String> match) {
        return list("priorities", count, i -> "{name: p" + i + ", priority: high, match: {" + match.apply(i) + "}}");
    }

    private static String routing(int count, IntFunction<String> match) {
        return list("routing", count, i -> "{name: r" + i + ", match: {" + match.apply(i) + "}, rules: [{to: ERP}]}");
    }

    private static String list(String section, int count, IntFunction<String> item) {
        return IntStream.range(0, count)
                .mapToObj(i -> "  - " + item.apply(i) + "\n")
                .collect(Collectors.joining("", HEAD + section + ":\n", ""));
    }
}
