// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.remote;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.EngineTestSupport;
import io.xiheader.internal.remote.FileServer.Kind;
import io.xiheader.queue.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Queued copies whose files have no id in their names. */
class ClaimedNameTest extends EngineTestSupport {
    private FileServer server;
    private Path out;

    @BeforeEach
    void serve() throws Exception {
        server = new FileServer(Kind.FTP, folder.resolve("server"));
        out = Files.createDirectories(folder.resolve("server/out"));
    }

    @AfterEach
    void stopServer() throws IOException {
        server.stop();
    }

    private static String rules(String uri, String mode) {
        return """
                receivers: [{service: A, endpoint: "%s", fileName: o.txt, fileMode: %s}]
                routing: [{match: {}, rules: [{to: [A]}]}]
                """.formatted(uri, mode);
    }

    @ParameterizedTest
    @CsvSource({"ftp,create", "ftp,addCounter", "file,create", "file,addCounter", "file,addTimeStamp"})
    void aRepeatAfterARestartAddsNoFileButAnEqualMessageDoes(String scheme, String mode) throws Exception {
        String rules = rules(scheme.equals("ftp") ? server.uri("out") : "file:" + out, mode);
        start(rules, routes -> {
            routes.from("direct:in").to("xiheader:determine").to("xiheader:queue:main");
            routes.from("xiheader:queue:main")
                    .errorHandler(routes.noErrorHandler())
                    .to("xiheader:deliver")
                    .to("mock:written")
                    .throwException(new IOException("The delivery is not committed"));
        });
        send(from("SHOP", "Order"), "same");
        eventually().until(() -> mock("written").getReceivedCounter() > 0);
        context.stop();

        newContext();
        startQueued(rules);
        stored(Status.DELIVERED, 1);
        assertThat(server.files("out").values()).containsExactly("same");

        send(from("SHOP", "Order"), "same");
        stored(Status.DELIVERED, 2);
        assertThat(server.files("out").values()).containsExactly("same", "same");
    }

    @Test
    void aLostAnswerNeitherDoublesAFileNorSkipsANumber() throws Exception {
        server.refused = "MKD";
        CountDownLatch repeated = new CountDownLatch(2);
        server.onRename = () -> {
            repeated.countDown();
            if (repeated.getCount() == 1) {
                Files.move(out.resolve(server.opened.get(0)), out.resolve("o00000.txt"));
            }
            return repeated.await(1, TimeUnit.MINUTES);
        };
        startQueued(rules(server.uri("out") + "&soTimeout=1500", "addCounter"));

        send(from("SHOP", "Order"), "1");
        stored(Status.DELIVERED, 1);
        assertThat(server.files("out")).isEqualTo(Map.of("o00000.txt", "1"));
        Files.delete(out.resolve("o00000.txt"));
        send(from("SHOP", "Order"), "2");

        stored(Status.DELIVERED, 2);
        assertThat(server.files("out")).isEqualTo(Map.of("o00001.txt", "2"));
    }

    @Test
    void aCopyThatIsRefusedHoldsNoName() throws Exception {
        server.refused = "RNFR";
        component.getStore().setRetryDelay(Duration.ofHours(1));
        component.getStore().setMaxRetryDelay(Duration.ofHours(1));
        startQueued(rules(server.uri("out"), "create"));
        send(from("SHOP", "Order"), "1");
        stored(Status.RETRYING, 1);
        server.refused = "";

        send(from("SHOP", "Order"), "2");

        stored(Status.DELIVERED, 1);
        assertThat(server.files("out")).isEqualTo(Map.of("o.txt", "2"));
    }

    @Test
    void twoNodesThatWantOneNameLoseNothingThoughTheyMayMakeNoFolder() throws Exception {
        server.refused = "MKD";
        CountDownLatch both = new CountDownLatch(2);
        server.onRename = () -> {
            both.countDown();
            return both.await(10, TimeUnit.SECONDS);
        };
        // They come to the name in different ways, and so do not take turns within this process.
        startQueued("""
                receivers:
                  - {service: A, endpoint: "%1$s", fileName: o1.txt}
                  - {service: B, endpoint: "%1$s", fileName: o.txt, fileMode: addCounter, counter: "1"}
                routing: [{match: {senderService: A}, rules: [{to: [A]}]}, {match: {senderService: B}, rules: [{to: [B]}]}]
                """.formatted(server.uri("out")));

        send(from("A", "Order"), "a");
        send(from("B", "Order"), "b");

        stored(Status.DELIVERED, 2);
        assertThat(server.files("out").values()).containsExactlyInAnyOrder("a", "b");
    }
}
