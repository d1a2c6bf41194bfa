// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.MessageId;
import io.xiheader.header.Priority;
import io.xiheader.header.QualityOfService;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.Shares;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.engine.EngineOptions;
import io.xiheader.internal.queue.engine.QueueEngine;
import io.xiheader.queue.Copy;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SupportCommandsTest {
    private final List<String> delivered = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    private Cli messages(String words, Object... more) {
        return Cli.run(Stream.of(words.split(" "), more, new Object[] {"--data", folder})
                .flatMap(Stream::of)
                .toArray());
    }

    private String bytesWrittenBy(String words) {
        PrintStream standard = System.out;
        ByteArrayOutputStream written = new ByteArrayOutputStream();
        System.setOut(new PrintStream(written, true, StandardCharsets.UTF_8));
        try {
            messages(words);
        } finally {
            System.setOut(standard);
        }
        return written.toString(StandardCharsets.UTF_8);
    }

    private static void accept(QueueEngine engine, String order, String text) {
        XiHeader header = XiHeader.builder()
                .messageId(MessageId.parse("abcd" + order + "-0000-4000-8000-000000000000"))
                .qualityOfService(QualityOfService.EXACTLY_ONCE_IN_ORDER)
                .queueId("Q")
                .build();
        Copy copy = Copy.of(header, "CRM", Priority.NORMAL)
                .withValues(Map.of(Copy.SEARCH, Map.of("OrderNo", List.of(order))));
        Part main = Part.of("Main", "text/plain", Content.of(text.getBytes(StandardCharsets.UTF_8)));
        engine.accept(new Submission("main", "SHOP", header.messageId(), List.of(copy), Documents.of(main)));
    }

    private DeliveryResult deliver(Content document) {
        try {
            String text = new String(document.toBytes(), StandardCharsets.UTF_8);
            if (text.equals("wrong")) {
                return DeliveryResult.of(DeliveryResult.Kind.PERMANENT, "No such material");
            }
            delivered.add(text);
            return DeliveryResult.DELIVERED;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void awaitListed(String filter, int count) {
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(messages("messages list --json " + filter)
                                .json()
                                .get("messages"))
                        .hasSize(count));
    }

    @Test
    void anOrderIsFoundMendedAndSentAgainWhileTheServerRuns() throws IOException {
        Path mended = Files.writeString(folder.resolve("mended.txt"), "right");
        try (QueueEngine engine = QueueEngine.start(folder, new EngineOptions())) {
            engine.consume(
                    "main", 1, Shares.DEFAULT, copy -> deliver(copy.documents().payload()));
            accept(engine, "4711", "wrong");
            accept(engine, "4712", "next");
            awaitListed("--find OrderNo=4711 --queue-id Q --receiver C* --status failed", 1);
            awaitListed("abcd47", 2);

            assertThat(messages("messages cancel abcd47").err()).contains("Give the whole id");
            assertThat(messages("messages cancel abcd47* --dry-run").out()).contains("2 messages", "--numbers 1-2");
            assertThat(messages("messages prioritize --all --numbers 2 --to high")
                            .out())
                    .contains("Prioritized 1 message");
            assertThat(messages("messages resend 1").err()).contains("no documents of a delivered message 1");
            assertThat(messages("messages edit 1", mended).out()).contains("Edited message 1");
            awaitListed("--status delivered", 2);
            assertThat(messages("messages edit 1", mended).err()).contains("only an undelivered message");
            assertThat(messages("messages show 1").out()).contains("OrderNo", "(command line)");
            assertThat(bytesWrittenBy("messages show 1 --original")).isEqualTo("wrong");
            String resent = messages("messages resend 1").out();
            assertThat(resent).contains("Resent 1 message", "has the number ");
            assertThat(messages("messages show "
                                    + resent.replaceAll("(?s).*number ", "").strip() + " --json")
                            .out())
                    .contains("resendOf");
            awaitListed("--find 4711 --status delivered", 2);
        }

        assertThat(delivered).containsExactly("right", "next", "right");
    }
}
