// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.xiheader.content.Documents;
import io.xiheader.header.MessageId;
import io.xiheader.header.Priority;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.Digest;
import io.xiheader.internal.queue.Shares;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.engine.EngineOptions;
import io.xiheader.internal.queue.engine.QueueEngine;
import io.xiheader.queue.Copy;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConflictCommandsTest {
    @TempDir
    Path folder;

    private Cli messages(String words) {
        return Cli.run(Stream.concat(Stream.of(("messages " + words).split(" ")), Stream.of("--data", folder))
                .toArray());
    }

    @Test
    void aConflictIsListedLeftByABulkRestartAndDeliveredByItsStatus() throws IOException {
        MessageId original = MessageId.random();
        XiHeader header = XiHeader.builder()
                .messageId(MessageId.random())
                .originalMessageId(original)
                .build();
        List<Copy> copies = List.of(Copy.of(header, "A", Priority.NORMAL));
        try (QueueEngine engine = QueueEngine.start(folder, new EngineOptions())) {
            engine.consume(
                    "main", 1, Shares.DEFAULT, copy -> DeliveryResult.of(DeliveryResult.Kind.DELIVERED, "a note"));
            Submission.Identity identity = new Submission.Identity(0, "", Digest.NONE);
            engine.accept(
                    new Submission("main", "SHOP", header.messageId(), identity, copies, Documents.NONE, original));

            assertThat(messages("list --json " + original).json().findValuesAsText("status"))
                    .containsExactly("conflict");
            Cli bulk = messages("restart --all");
            assertThat(bulk.out()).contains("Restarted 0");
            assertThat(bulk.err()).contains("--status conflict");
            assertThat(messages("restart --status conflict")).isEqualTo(new Cli(0, "Restarted 1 message\n", ""));

            await().atMost(Duration.ofSeconds(30))
                    .untilAsserted(() -> assertThat(messages("show 1").out()).contains("delivered", "a note"));
        }
    }
}
