// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.internal.remote.FileServer.Kind;
import io.xiheader.internal.routes.StandardRoutes;
import io.xiheader.rules.RuleSet;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A file that is larger than the heap goes from an SFTP server through the queue to an FTPS server and back. */
class LargeRemoteFileIT {
    private static final int MEGABYTES = 150;

    @TempDir
    Path folder;

    @Test
    void aFileLargerThanTheHeapIsStreamed() throws Exception {
        Path original = folder.resolve("original");
        Random random = new Random(1);
        byte[] block = new byte[1 << 20];
        try (OutputStream out = Files.newOutputStream(original)) {
            for (int i = 0; i < MEGABYTES; i++) {
                random.nextBytes(block);
                out.write(block);
            }
        }
        Files.copy(original, Files.createDirectories(folder.resolve("sftp/in")).resolve("large"));
        Path log = folder.resolve("log");
        Process node = new ProcessBuilder(
                        System.getProperty("java.home") + "/bin/java",
                        "-Xmx96m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        LargeRemoteFileIT.class.getName(),
                        folder.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(node.waitFor(5, TimeUnit.MINUTES)).isTrue();
        } finally {
            node.destroyForcibly();
        }

        assertThat(folder.resolve("sftp/out/large")).as(Files.readString(log)).exists();
        assertThat(Files.mismatch(original, folder.resolve("sftp/out/large"))).isEqualTo(-1);
    }

    public static void main(String[] arguments) throws Exception {
        Path folder = Path.of(arguments[0]);
        FileServer sftp = new FileServer(Kind.SFTP, folder.resolve("sftp"));
        FileServer ftps = new FileServer(Kind.FTPS, folder.resolve("ftps"));
        Files.createDirectory(folder.resolve("ftps/via"));
        RuleSet rules = RuleSet.load(
                """
                version: 1
                senders:
                  - {service: FIRST, format: payload, endpoint: "%s&delay=100&readLockMinAge=0"}
                  - {service: SECOND, format: payload, endpoint: "%s&delay=100&readLockMinAge=0"}
                receivers:
                  - {service: FTPS, endpoint: "%2$s"}
                  - {service: SFTP, endpoint: "%s", fileName: large}
                routing:
                  - {match: {senderService: FIRST}, rules: [{to: FTPS}]}
                  - {match: {senderService: SECOND}, rules: [{to: SFTP}]}
                """.formatted(sftp.uri("in"), ftps.uri("via"), sftp.uri("out")).getBytes(UTF_8), "rules");
        CamelContext context = new DefaultCamelContext();
        XiHeaderComponent.of(context).setRuleSet(rules);
        XiHeaderComponent.of(context).setDataDirectory(folder.resolve("data").toString());
        context.addRoutes(new StandardRoutes(rules.senders(), false));
        context.start();
        Awaitility.await().atMost(Duration.ofMinutes(4)).until(() -> Files.exists(folder.resolve("sftp/out/large")));
        context.stop();
        sftp.stop();
        ftps.stop();
    }
}
