// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.EngineTestSupport;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.Address;
import io.xiheader.header.MessageClass;
import io.xiheader.header.QualityOfService;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.message.Bodies;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.Status;
import java.io.ByteArrayInputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SyncCallTest extends EngineTestSupport {
    private static final String RULES = """
            receivers:
              - {service: QUICK, endpoint: "direct:quick"}
              - {service: SLOW, endpoint: "direct:slow", syncConcurrency: 1}
              - {service: HANGING, endpoint: "direct:slow", syncTimeout: 100ms}
            """;

    private final CountDownLatch entered = new CountDownLatch(1);
    private final CountDownLatch release = new CountDownLatch(1);

    @BeforeEach
    void startProviders() throws Exception {
        start(RULES, routes -> {
            routes.from("direct:in")
                    .to("xiheader:determine")
                    .to("xiheader:queue:main")
                    .convertBodyTo(String.class);
            routes.from("xiheader:queue:main").routeId("main").to("xiheader:deliver");
            routes.from("direct:quick").to("mock:quick").process(exchange -> {
                String request = exchange.getMessage().getBody(String.class);
                Bodies.set(
                        exchange.getMessage(),
                        Bodies.spool(exchange).add(new ByteArrayInputStream(("re: " + request).getBytes(UTF_8))));
            });
            routes.from("direct:slow").process(exchange -> {
                entered.countDown();
                release.await();
            });
        });
    }

    private static XiHeader.Builder callTo(String receiver) {
        return from("SHOP", "Price")
                .qualityOfService(QualityOfService.BEST_EFFORT)
                .receiver(Address.ofService(receiver));
    }

    @Test
    void theReceiverSeesTheRequestsHeaderAndTheCallerTheResponsesAndNothingIsStored() {
        XiHeader.Builder request = callTo("QUICK");

        Message answer = send(request, "price?").getMessage();

        XiHeader response = XiHeaders.of(answer);
        assertThat(answer.getBody()).isEqualTo("re: price?");
        assertThat(response.messageClass()).isEqualTo(MessageClass.APPLICATION_RESPONSE);
        assertThat(response.refToMessageId()).contains(request.build().messageId());
        assertThat(response.messageId()).isNotEqualTo(request.build().messageId());
        assertThat(response.sender().service()).isEqualTo("QUICK");
        assertThat(XiHeaders.of(received("quick", 1).get(0)).messageId())
                .isEqualTo(request.build().messageId());
        assertThat(operator().list(MessageFilter.ALL, 10)).isEmpty();
    }

    @Test
    void aResponseInATemporaryFileOutlivesTheReceiversExchange() {
        String large = "x".repeat(2 * Spool.MEMORY_BUDGET);

        assertThat(send(callTo("QUICK"), large).getMessage().getBody(String.class))
                .hasSize(large.length() + 4);
    }

    @Test
    void aCallEndsAtItsTimeLimitAndIsListed() {
        assertThat(send(callTo("HANGING"), "x").getException()).hasMessage("HANGING did not answer within 100 ms");
        assertThat(stored(Status.CALL_FAILED, 1).get(0).receiver()).isEqualTo("HANGING");
    }

    @Test
    void aSlowReceiverAtItsCapStallsNobodyElse() throws Exception {
        CompletableFuture<Exchange> first =
                CompletableFuture.supplyAsync(() -> send(callTo("SLOW"), "1"), task -> new Thread(task).start());
        entered.await();

        assertThat(send(callTo("SLOW"), "2").getException()).hasMessageContaining("SLOW is busy");
        assertThat(send(callTo("QUICK"), "3").getMessage().getBody()).isEqualTo("re: 3");

        release.countDown();
        assertThat(first.get().getException()).isNull();
    }

    @Test
    void withoutAConsumerACallFailsAtOnce() throws Exception {
        context.getRouteController().stopRoute("main");

        assertThat(send(callTo("QUICK"), "x").getException()).hasMessageContaining("Nothing on this node");
    }
}
