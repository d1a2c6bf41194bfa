// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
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
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeliveringCommandsTest {
    @TempDir
    Path data;

    private static Submission inOrder() {
        XiHeader header = XiHeader.builder()
                .messageId(MessageId.random())
                .qualityOfService(QualityOfService.EXACTLY_ONCE_IN_ORDER)
                .queueId("Q")
                .build();
        return new Submission(
                "main",
                "SHOP",
                header.messageId(),
                List.of(Copy.of(header, "CRM", Priority.NORMAL)),
                Documents.of(Part.of(Part.MAIN_DOCUMENT, "text/plain", Content.of(new byte[1]))));
    }

    private void awaitListed(String text) {
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(
                                Cli.run("messages", "list", "--data", data).out())
                        .contains(text));
    }

    @Test
    void aCallThatLastsIsShownWithWhatItHoldsAndItsCancelPromisesNothing() throws Exception {
        CountDownLatch release = new CountDownLatch(1);
        try (QueueEngine engine = QueueEngine.start(data, new EngineOptions())) {
            engine.accept(inOrder());
            engine.accept(inOrder());
            engine.consume("main", 1, Shares.DEFAULT, copy -> {
                release.await();
                return DeliveryResult.DELIVERED;
            });
            awaitListed("delivering since 2");
            awaitListed("held by 1");

            assertThat(Cli.run("messages", "cancel", "--all", "--data", data).out())
                    .contains("Message 1 is being delivered: it is cancelled only if that attempt fails")
                    .doesNotContain("Message 2");

            JsonNode head = Cli.run("messages", "show", 1, "--json", "--data", data)
                    .json()
                    .at("/messages/0");
            assertThat(head.get("status").asText()).isEqualTo("delivering");
            assertThat(head.get("cancelRequested").asBoolean()).isTrue();
            release.countDown();
            awaitListed("delivered");
        }
    }
}
