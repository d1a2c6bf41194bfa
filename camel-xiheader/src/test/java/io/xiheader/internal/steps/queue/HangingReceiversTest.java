// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.xiheader.component.EngineTestSupport;
import io.xiheader.header.Address;
import io.xiheader.queue.Status;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Forty XI receivers take their requests and do not answer. */
class HangingReceiversTest extends EngineTestSupport {
    private static final int HANGING = 40;

    private final CompletableFuture<Void> release = new CompletableFuture<>();
    private final AtomicInteger calls = new AtomicInteger();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private HttpServer receivers;

    @BeforeEach
    void startReceivers() throws IOException {
        receivers = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 100);
        receivers.setExecutor(threads);
        receivers.createContext("/", call -> {
            call.getRequestBody().transferTo(OutputStream.nullOutputStream());
            calls.incrementAndGet();
            release.join();
            call.sendResponseHeaders(202, -1);
            call.close();
        });
        receivers.start();
    }

    @AfterEach
    void stopReceivers() {
        release.complete(null);
        receivers.stop(0);
        threads.shutdown();
    }

    /** Three messages for each of them become ready at the same moment, ahead of one for a healthy receiver. */
    private void startWithBacklog() throws Exception {
        String hanging = IntStream.range(0, HANGING)
                .mapToObj(i -> "  - {service: H%d, endpoint: \"xiheader:client:http://127.0.0.1:%d/%d\"}\n"
                        .formatted(i, receivers.getAddress().getPort(), i))
                .collect(Collectors.joining());
        startQueued("receivers:\n  - {service: HEALTHY, endpoint: \"mock:healthy\"}\n" + hanging);
        sendTo("HEALTHY");
        stored(Status.DELIVERED, 1);
        context.getRouteController().suspendRoute("main");
        IntStream.range(0, 3 * HANGING).forEach(i -> sendTo("H" + i / 3));
        sendTo("HEALTHY");
        context.getRouteController().resumeRoute("main");
    }

    private void sendTo(String receiver) {
        assertThat(send(from("SHOP", "Order").receiver(Address.ofService(receiver)), "<a/>")
                        .getException())
                .isNull();
    }

    private static long workerThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().endsWith("XiQueue main"))
                .count();
    }

    @Test
    void byDefaultTheyHoldUpNoOtherAndTheirThreadsEndWithTheirCalls() throws Exception {
        startWithBacklog();
        received("healthy", 2);
        stored(Status.DELIVERING, HANGING);
        assertThat(workerThreads()).isLessThanOrEqualTo(HANGING + 16);

        sendTo("HEALTHY");
        eventually().atMost(Duration.ofSeconds(2)).until(() -> mock("healthy").getReceivedCounter() == 3);

        release.complete(null);
        stored(Status.DELIVERED, 3 * HANGING + 3);
        eventually().until(() -> workerThreads() == 16);
    }

    @Test
    void workersThatAreSetAreAHardCapEvenAtTheDefaultsValue() throws Exception {
        component.getQueue().setWorkers(16);
        startWithBacklog();

        stored(Status.DELIVERING, 16); // by now they have stalled

        eventually().until(() -> calls.get() == 16);
        assertThat(workerThreads()).isEqualTo(16);
        release.complete(null);
        received("healthy", 2);
    }
}
