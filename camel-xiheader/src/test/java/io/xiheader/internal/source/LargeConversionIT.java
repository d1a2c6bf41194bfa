// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.internal.routes.StandardRoutes;
import io.xiheader.rules.RuleSet;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LargeConversionIT {
    private static final String RULES = """
            version: 1
            conversions:
              csv: {document: D, separator: ";", fields: [Number, Name, Text], recordsetsPerMessage: SIZE}
            senders:
              - {service: A, interface: I, conversion: csv, queueId: Q, endpoint: "file:DIR/in?readLock=none"}
            receivers:
              - {service: B, conversion: csv, endpoint: "file:DIR/out?fileName=all.csv&fileExist=Append"}
            routing:
              - {match: {senderService: A}, rules: [{to: B}]}
            """;

    @ParameterizedTest
    @ValueSource(strings = {"", ", recordsetsPerMessage: 2000"})
    void aFileOf100MegabytesGoesThroughTheQueueAndBackInASmallHeap(String split, @TempDir Path folder)
            throws Exception {
        Path original = folder.resolve("original.csv");
        try (Writer out = Files.newBufferedWriter(original)) {
            for (int i = 0; i < 500_000; i++) {
                out.write(i + ";\"Müller; Ann\";" + "x".repeat(190) + "\n");
            }
        }
        Files.copy(original, Files.createDirectories(folder.resolve("in")).resolve("big.csv"));
        Files.writeString(
                folder.resolve("rules.yaml"),
                RULES.replace(", recordsetsPerMessage: SIZE", split).replace("DIR", folder.toString()));
        Path log = folder.resolve("log");
        Path result = folder.resolve("out/all.csv");

        Process server = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx64m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-Djava.io.tmpdir=" + folder,
                        "-cp",
                        System.getProperty("java.class.path"),
                        LargeConversionIT.class.getName(),
                        folder.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            Awaitility.await()
                    .atMost(Duration.ofMinutes(5))
                    .until(() ->
                            !server.isAlive() || (Files.exists(result) && Files.size(result) >= Files.size(original)));
            assertThat(server.isAlive()).as(Files.readString(log)).isTrue();
        } finally {
            server.destroyForcibly().waitFor();
        }

        assertThat(Files.size(original)).isGreaterThan(100_000_000);
        assertThat(Files.mismatch(original, result)).isEqualTo(-1);
    }

    public static void main(String[] args) throws Exception {
        RuleSet rules = RuleSet.load(Files.readAllBytes(Path.of(args[0], "rules.yaml")), "rules.yaml");
        CamelContext context = new DefaultCamelContext();
        XiHeaderComponent.of(context).setRuleSet(rules);
        XiHeaderComponent.of(context).setDataDirectory(Path.of(args[0], "data").toString());
        context.addRoutes(new StandardRoutes(rules.senders(), false));
        context.start();
        System.in.read(); // ends with the test's process
    }
}
