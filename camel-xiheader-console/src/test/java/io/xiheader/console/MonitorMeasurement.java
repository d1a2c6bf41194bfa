// SPDX-License-Identifier: Apache-2.0
package io.xiheader.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.Address;
import io.xiheader.header.MessageId;
import io.xiheader.header.Priority;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.Shares;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.engine.EngineOptions;
import io.xiheader.internal.queue.engine.QueueEngine;
import io.xiheader.queue.Copy;
import io.xiheader.queue.QueueStatistics;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Prints how long the monitor takes over a large store. It runs only when named: -Dtest=MonitorMeasurement. */
class MonitorMeasurement {
    private static final int COPIES = Integer.getInteger("xiheader.copies", 1_000_000);
    private static final int RECEIVERS = 20;
    private static final int RUNS = 11;

    @TempDir
    Path folder;

    @Test
    void searchesOverALargeStore() throws Exception {
        fill();
        try (Installation site = new Installation(folder)) {
            ApiClient admin = site.admin();
            String middle = admin.get("messages/" + COPIES / 2).at("/message/accepted");
            Map<String, Integer> searches = new LinkedHashMap<>();
            searches.put("", 50);
            searches.put("before=1000", 50);
            searches.put("id=" + id(7), 2);
            searches.put("conversation=talk-7", 20);
            searches.put("sender=S3", 50);
            searches.put("receiver=R3", 50);
            searches.put("interface=I3", 50);
            searches.put("status=failed", 50);
            searches.put("status=waiting,delayed,held,retrying", 50);
            searches.put("until=" + middle, 50);
            searches.put("sender=NOBODY", 0);
            searches.put("status=failed&receiver=R3", 0);
            searches.put("sender=S3&interface=I4", 0);
            searches.put("sender=S3&receiver=R0", 0);
            for (Map.Entry<String, Integer> search : searches.entrySet()) {
                assertThat(measure(admin, "messages?" + search.getKey()).get("messages"))
                        .as(search.getKey())
                        .hasSize(search.getValue());
            }
            for (String path : List.of("messages/" + COPIES / 3, "overview", "attributes")) {
                assertThat(measure(admin, path).has("error")).isFalse();
            }
            long start = System.nanoTime();
            String count = admin.post("messages/cancel", "{'receiver': 'R19'}").at("/count");
            System.out.printf("cancelled %s in %d ms%n", count, (System.nanoTime() - start) / 1_000_000);
        }
    }

    private static JsonNode measure(ApiClient admin, String path) throws Exception {
        long[] millis = new long[RUNS];
        for (int run = 0; run < RUNS; run++) {
            long start = System.nanoTime();
            admin.get(path);
            millis[run] = (System.nanoTime() - start) / 1_000_000;
        }
        Arrays.sort(millis);
        System.out.printf("median %5d ms, slowest %5d ms: %s%n", millis[RUNS / 2], millis[RUNS - 1], path);
        return admin.get(path).json();
    }

    /** All is delivered, except that R19 is paused and the copies for R18 have failed. */
    private void fill() throws Exception {
        try (QueueEngine engine = QueueEngine.start(folder.resolve("data"), new EngineOptions())) {
            engine.operator().pause("R19", "test");
            engine.consume(
                    "main",
                    16,
                    Shares.DEFAULT,
                    stored -> stored.copy().receiver().equals("R18")
                            ? DeliveryResult.of(DeliveryResult.Kind.PERMANENT, "closed")
                            : DeliveryResult.DELIVERED);
            ForkJoinPool senders = new ForkJoinPool(64);
            senders.submit(() -> IntStream.range(0, COPIES / 2)
                            .parallel()
                            .forEach(number -> engine.accept(submission(number))))
                    .get();
            senders.shutdown();
            await().atMost(Duration.ofMinutes(10))
                    .until(() -> engine.operator().statistics().figures().stream()
                                    .mapToLong(QueueStatistics.Figures::depth)
                                    .sum()
                            <= COPIES / RECEIVERS);
        }
    }

    private static Submission submission(int number) {
        String sender = "S" + number % 10;
        XiHeader header = Installation.header(sender, "I" + number % 50)
                .messageId(id(number))
                .conversationId("talk-" + number / 10)
                .build()
                .completed();
        List<Copy> copies = Stream.of("R" + number % 10, "R" + (10 + number % 10))
                .map(receiver -> Copy.of(
                        header.toBuilder()
                                .messageId(MessageId.random())
                                .originalMessageId(id(number))
                                .receiver(Address.ofService(receiver))
                                .build(),
                        receiver,
                        Priority.NORMAL))
                .toList();
        Part order = Part.of(
                Part.MAIN_DOCUMENT,
                "application/xml",
                Content.of(Installation.order("DE").getBytes(UTF_8)));
        return new Submission("main", sender, id(number), copies, Documents.of(order));
    }

    private static MessageId id(int number) {
        return MessageId.derivedFrom(Integer.toString(number));
    }
}
