// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.xiheader.component.EngineTestSupport;
import io.xiheader.header.Address;
import io.xiheader.header.QualityOfService;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.Status;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Two receivers in one system share a user, and that system counts the failed logins. */
class WrongPasswordTest extends EngineTestSupport {
    private static final int BACKLOG = 30;

    private final AtomicInteger failedLogins = new AtomicInteger();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private volatile String password = "right";
    private HttpServer system;

    @BeforeEach
    void startSystem() throws IOException {
        system = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 100);
        system.setExecutor(threads);
        system.createContext("/", call -> {
            call.getRequestBody().transferTo(OutputStream.nullOutputStream());
            String expected = "Basic " + Base64.getEncoder().encodeToString(("PI:" + password).getBytes(UTF_8));
            boolean right = expected.equals(call.getRequestHeaders().getFirst("Authorization"));
            failedLogins.addAndGet(right ? 0 : 1);
            call.getResponseHeaders().add("WWW-Authenticate", "Basic realm=\"SAP\"");
            call.sendResponseHeaders(right ? 202 : 401, -1);
            call.close();
        });
        system.start();
    }

    @AfterEach
    void stopSystem() {
        system.stop(0);
        threads.shutdown();
    }

    private String rules(String password) {
        return """
                receivers:
                  - {service: R0, endpoint: "xiheader:client:http://127.0.0.1:%1$d/a?username=PI&password=%2$s"}
                  - {service: R1, endpoint: "xiheader:client:http://127.0.0.1:%1$d/b?username=PI&password=%2$s"}
                """.formatted(system.getAddress().getPort(), password);
    }

    private void startBacklogWithAWrongPassword() throws Exception {
        startQueued(rules("wrong"));
        context.getRouteController().suspendRoute("main");
        IntStream.range(0, BACKLOG)
                .forEach(i -> send(from("SHOP", "Order").receiver(Address.ofService("R" + i % 2)), "<a/>"));
        context.getRouteController().resumeRoute("main");
        awaitHeldBack();
    }

    private void awaitHeldBack() {
        eventually()
                .untilAsserted(() -> assertThat(operator().statistics().failingReceivers())
                        .hasSize(2)
                        .allMatch(failing -> failing.error().contains("So that its user is not locked")));
    }

    private Exchange call() {
        return send(
                from("SHOP", "Price")
                        .qualityOfService(QualityOfService.BEST_EFFORT)
                        .receiver(Address.ofService("R0")),
                "<a/>");
    }

    @Test
    void aBacklogTriesItTwiceAndGoesOnceTheRulesAreMended() throws Exception {
        startBacklogWithAWrongPassword();
        stored(Status.RETRYING, BACKLOG); // the probes have been through all of them
        assertThat(call().getException()).hasMessageContaining("refused the login");
        assertThat(failedLogins).hasValue(2);

        changeRules(rules("right"));

        stored(Status.DELIVERED, BACKLOG);
        assertThat(failedLogins).hasValue(2);
    }

    @Test
    void eachRestartByAnOperatorTriesItOnceMore() throws Exception {
        startBacklogWithAWrongPassword();

        operator().restart(MessageFilter.ALL, "ann");
        eventually().until(() -> failedLogins.get() > 2);
        stored(Status.RETRYING, BACKLOG);
        awaitHeldBack();
        assertThat(failedLogins).hasValue(3);

        password = "wrong"; // mended on the receiver's side
        operator().restart(MessageFilter.ALL, "ann");
        stored(Status.DELIVERED, BACKLOG);
    }

    @Test
    void manySynchronousCallsAtOnceTryItTwice() throws Exception {
        startQueued(rules("wrong"));

        Stream.generate(() -> CompletableFuture.supplyAsync(this::call, threads))
                .limit(20)
                .toList()
                .forEach(call -> assertThat(call.join().getException()).isNotNull());

        assertThat(failedLogins).hasValue(2);
    }
}
