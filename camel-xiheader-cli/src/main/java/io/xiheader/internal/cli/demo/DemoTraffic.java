// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.demo;

import static io.xiheader.internal.cli.demo.DemoOrders.header;

import io.xiheader.header.QualityOfService;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.cli.message.MessagePoster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.camel.builder.RouteBuilder;

/** Gives the demo's console something to show: a blocked sequence, a refusal, and a quarter of an hour of orders. */
final class DemoTraffic {
    /** What a delivery is made to take, so that there is a backlog in which to overtake. */
    static final Duration DELIVERY_TIME = Duration.ofMillis(120);

    private static final Duration LENGTH = Duration.ofMinutes(15);
    private static final int TICKS_BETWEEN_BATCHES = 80;
    private static final int BATCH = 100;
    private static final long TICK_MILLIS = 500;

    private final MessagePoster client;

    private DemoTraffic(MessagePoster client) {
        this.client = client;
    }

    /** A receiver that turns down its first message, so that a restart is all it takes. */
    static RouteBuilder billing() {
        AtomicBoolean first = new AtomicBoolean(true);
        return new RouteBuilder() {
            @Override
            public void configure() {
                errorHandler(noErrorHandler());
                from("direct:billing")
                        .filter(exchange -> first.getAndSet(false))
                        .throwException(new IOException("The posting period was closed"));
            }
        };
    }

    /** The example rules, with invoices for {@link #billing()}. */
    static String withBilling(String rules) {
        return rules.replaceFirst("(?m)^receivers:\\R", """
                        $0  - {service: BILLING, endpoint: "direct:billing", retryFor: 0s}
                        """).replaceFirst("(?m)^routing:\\R", """
                        $0  - name: invoices
                            match: {senderService: SHOP, interface: Invoice_Out}
                            rules:
                              - to: [BILLING]
                        """);
    }

    /** Sends in the background, and closes the client at the end. */
    static void start(MessagePoster client) {
        Thread thread = new Thread(new DemoTraffic(client)::run, "demo-traffic");
        thread.setDaemon(true);
        thread.start();
    }

    private void run() {
        try (client) {
            for (int number = 1; number <= 3; number++) {
                send(
                        header("SHOP", "Invoice_Out")
                                .qualityOfService(QualityOfService.EXACTLY_ONCE_IN_ORDER)
                                .queueId("INVOICES"),
                        "Invoice",
                        number,
                        "DE");
            }
            send(header("SHOP", "Return_Out"), "Return", 1, "DE");
            for (int tick = 0; tick < LENGTH.toMillis() / TICK_MILLIS; tick++) {
                tick(tick);
                Thread.sleep(TICK_MILLIS);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void tick(int tick) throws IOException {
        send(
                header("SHOP", tick % 4 == 0 ? "RushOrder_Out" : "Order_Out"),
                "Order",
                2000 + tick,
                tick % 7 < 2 ? "NO" : "DE");
        for (int part = 0; tick % TICKS_BETWEEN_BATCHES == 0 && part < BATCH; part++) {
            send(header("BW", "Extract_Out"), "Extract", part, "DE");
        }
    }

    // A refusal is what the console is there to show, so the outcome is not looked at.
    private void send(XiHeader.Builder header, String root, int number, String country) throws IOException {
        client.send(DemoOrders.message(header, root, number, country)).close();
    }
}
