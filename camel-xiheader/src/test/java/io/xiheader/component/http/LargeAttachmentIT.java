// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.XiHeaderConstants;
import io.xiheader.content.Content;
import io.xiheader.content.Part;
import io.xiheader.internal.content.BulkInputStream;
import io.xiheader.internal.format.xi.Samples;
import io.xiheader.internal.message.XiDocuments;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An attachment larger than the heap, in a JVM of its own. The property xiheader.large sets its size in bytes. */
class LargeAttachmentIT {
    private static final long SIZE = Long.getLong("xiheader.large", 300L << 20);

    @Test
    void passesFromServerThroughQueueToClientAndLeavesNoTemporaryFile(@TempDir Path folder) throws Exception {
        Path log = folder.resolve("log");
        Process jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-XX:+UseSerialGC",
                        "-Djava.io.tmpdir=" + Files.createDirectory(folder.resolve("tmp")),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Engines.class.getName(),
                        folder.toString(),
                        Long.toString(SIZE))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(jvm.waitFor(10, TimeUnit.MINUTES)).isTrue();
            assertThat(jvm.exitValue()).as(Files.readString(log)).isZero();
        } finally {
            jvm.destroyForcibly();
        }
    }

    static final class Engines {
        private Engines() {}

        @SuppressWarnings("CatchAndPrintStackTrace")
        public static void main(String[] arguments) {
            try {
                run(Path.of(arguments[0]), Long.parseLong(arguments[1]));
                System.exit(0);
            } catch (Throwable failure) {
                failure.printStackTrace();
                System.exit(1);
            }
        }

        private static void run(Path folder, long size) throws Exception {
            Camels camels = new Camels();
            CompletableFuture<Long> received = new CompletableFuture<>();
            CamelContext receiver = camels.start(r -> r.from("xiheader:server?port=0&anonymous=true")
                    .process(exchange -> received.complete(checksum(XiDocuments.attachments(exchange.getMessage())
                            .get(0)
                            .content()))));
            Path rules = Files.writeString(
                    folder.resolve("rules.yaml"),
                    "version: 1\nreceivers: [{service: ERP, endpoint: 'xiheader:client:" + Camels.url(receiver)
                            + "'}]");
            CamelContext engine = camels.create();
            XiHeaderComponent.of(engine).setRules("file:" + rules);
            XiHeaderComponent.of(engine).setDataDirectory(folder.resolve("data").toString());
            Camels.start(engine, r -> {
                r.from("xiheader:server?port=0&anonymous=true")
                        .to("xiheader:determine")
                        .to("xiheader:queue:main");
                r.from("xiheader:queue:main").to("xiheader:deliver");
            });

            byte[] cutOff =
                    Samples.order().replace("\r\n--LINE--", "x".repeat(3 << 20)).getBytes(UTF_8);
            assertThat(Camels.post(Camels.url(engine), cutOff).statusCode()).isEqualTo(500);
            Exchange sent = receiver.createProducerTemplate()
                    .send("xiheader:client:" + Camels.url(engine), exchange -> {
                        exchange.getMessage().setBody("<Order/>");
                        exchange.getMessage().setHeader(XiHeaderConstants.RECEIVER_SERVICE, "ERP");
                        XiDocuments.setAttachments(
                                exchange.getMessage(), List.of(Part.of("scan", "", new Noise(size))));
                    });

            assertThat(sent.getException()).isNull();
            assertThat(received.get(8, TimeUnit.MINUTES)).isEqualTo(checksum(new Noise(size)));
            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(folder.resolve("tmp")).isDirectoryNotContaining("glob:**.spool"));
        }

        private static long checksum(Content content) throws IOException {
            try (CheckedInputStream in = new CheckedInputStream(content.open(), new CRC32())) {
                assertThat(in.transferTo(OutputStream.nullOutputStream())).isEqualTo(content.size());
                return in.getChecksum().getValue();
            }
        }
    }

    private record Noise(long size) implements Content {
        @Override
        public InputStream open() {
            return new BulkInputStream() {
                private long position;

                @Override
                protected int readSome(byte[] into, int offset, int length) {
                    int count = (int) Math.min(length, size - position);
                    for (int i = 0; i < count; i++) {
                        into[offset + i] = (byte) ((position++ * 0x9E3779B97F4A7C15L) >>> 56);
                    }
                    return count == 0 ? -1 : count;
                }
            };
        }
    }
}
