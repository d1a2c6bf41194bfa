// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.xiheader.internal.format.xi.Samples;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LargeMessagesIT {
    @TempDir
    static Path folder;

    private static SmallHeapServer server;

    @BeforeAll
    static void start() throws IOException {
        server = new SmallHeapServer(folder, """
                version: 1
                receivers: [{service: A, endpoint: "file:out"}]
                routing:
                  - noReceiver: ignore
                    rules: [{to: A, when: {xpath: "count(//Item) > 1000", equals: "true"}}]
                """);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void eightLargeOrdersAtOnceAreAllDelivered() {
        String order = message(
                10,
                i -> "  <Item>\n    <Material>M-" + i + "</Material>\n    <Quantity>" + i % 977
                        + "</Quantity>\n  </Item>\n");
        List<CompletableFuture<HttpResponse<String>>> posts =
                Stream.generate(() -> server.post(order)).limit(8).toList();

        for (CompletableFuture<HttpResponse<String>> post : posts) {
            HttpResponse<String> answer = post.join();
            assertThat((answer.statusCode() == 503 ? server.post(order).join() : answer).statusCode())
                    .isEqualTo(200);
        }
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(
                        () -> assertThat(folder.resolve("out").toFile().list((in, name) -> !name.startsWith(".")))
                                .hasSize(8));
    }

    @ParameterizedTest
    @ValueSource(strings = {"<a/>", "<a/>x", "<a b='#' c=''/>", "<n#/>", "<!---->x", "<p:a xmlns:p='#'/>"})
    void tinyNodesThatCanNeverFitAreRefusedForGoodWithTheRemedy(String node) {
        HttpResponse<String> answer = server.post(message(11, i -> node.replace("#", Integer.toString(i, 36))))
                .join();

        assertThat(answer.body()).contains("PAYLOAD_TOO_LARGE", "-Xmx", "simple path", "Retry>M<");
        assertThat(server.post(Samples.order()).join().statusCode()).isEqualTo(200);
    }

    @Test
    void withoutMemoryALargeMessageGets503AndSmallOnesPass() throws IOException {
        String large = message(1, i -> "<Line>" + i + "</Line>");
        server.ask("take the memory");
        try {
            HttpResponse<String> answer = server.post(large).join();
            assertThat(answer.statusCode()).isEqualTo(503);
            assertThat(answer.headers().firstValue("Retry-After")).isPresent();
            assertThat(answer.body()).contains("memory", "Retry>A<");
            assertThat(server.post(Samples.order()).join().statusCode()).isEqualTo(200);
        } finally {
            server.ask("free the memory");
        }
        await().until(() -> server.post(large).join().statusCode() == 200);
    }

    @Test
    void oneLongTextFits() {
        assertThat(server.post(message(1, i -> "<!--\u20ac" + "x".repeat(22 << 20) + "-->"))
                        .join()
                        .statusCode())
                .isEqualTo(200);
    }

    @Test
    void hugeNamesAreRefusedForGoodAndTheMessageListSurvives() throws IOException {
        String name = "N".repeat(1_900_000);
        String message = Samples.order().replace("Order_Out", name);
        for (int i = 0; i < 100; i++) {
            HttpResponse<String> answer = server.post(message).join();
            assertThat(answer.statusCode()).isEqualTo(413);
            assertThat(answer.body())
                    .contains("Interface", "at most 1024", "Retry>M<")
                    .hasSizeLessThan(4000);
        }

        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(server.ask("list").lines())
                        .filteredOn(line -> line.equals("refused " + name.substring(0, 252) + "..."))
                        .hasSize(100));
    }

    private static String message(int megabytes, IntFunction<String> item) {
        StringBuilder payload = new StringBuilder("<Order>");
        for (int i = 0; payload.length() < megabytes << 20; i++) {
            payload.append(item.apply(i));
        }
        return Samples.order().replace(Samples.PAYLOAD, payload + "</Order>");
    }
}
