// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.component.http.HttpSteps;
import io.xiheader.dsl.XiProcessors;
import io.xiheader.header.QualityOfService;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.camel.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.impl.engine.PooledProcessorExchangeFactory;
import org.apache.camel.impl.engine.PrototypeExchangeFactory;
import org.apache.camel.spi.ExchangeFactory;
import org.junit.jupiter.api.Test;
import org.postgresql.ds.PGSimpleDataSource;

/** What the component opens, it closes once, and it leaves nothing behind on the way. */
class LifecycleTest extends EngineTestSupport {
    private static final String RULES = """
            receivers: [{service: A, endpoint: "mock:a", syncConcurrency: 1}]
            routing: [{match: {}, rules: [{to: A}]}]
            """;

    @Test
    void workerThatOutlivesTheStopDoesNotOpenTheStoreAgain() throws Exception {
        Semaphore gate = new Semaphore(0);
        AtomicReference<Thread> worker = new AtomicReference<>();
        context.getShutdownStrategy().setTimeout(1);
        start(RULES, routes -> {
            routes.from("direct:in").to("xiheader:determine").to("xiheader:queue:main");
            Processor second = XiProcessors.queue(context, "second");
            routes.from("xiheader:queue:main").process(exchange -> {
                worker.set(Thread.currentThread());
                gate.acquireUninterruptibly();
                second.process(exchange);
            });
        });
        send(from("SHOP", "Order"), "order");
        eventually().until(gate::hasQueuedThreads);
        context.stop();
        gate.release();
        eventually().until(() -> !worker.get().isAlive());
        assertThat(component.operator()).isEmpty();

        newContext();
        startQueued(RULES);
        assertThat(bodies("a", 1)).containsExactly("order");
    }

    @Test
    void serverOnVertxAsksForALaterTryWhileItsRouteIsStopped() throws Exception {
        start(
                RULES,
                routes -> routes.from("xiheader:server?port=0&anonymous=true")
                        .routeId("in")
                        .to("mock:a"));
        URI uri = URI.create("http://127.0.0.1:" + HttpSteps.port(context).orElseThrow() + "/sap/xi/engine");

        context.getRouteController().stopRoute("in");
        assertThat(statusOf(uri)).isEqualTo(503);
        context.getRouteController().startRoute("in");
        assertThat(statusOf(uri)).isEqualTo(200);
    }

    @Test
    void callWhoseExchangeCannotBeMadeGivesItsPlaceBack() throws Exception {
        AtomicBoolean broken = new AtomicBoolean(true);
        context.getCamelContextExtension().setExchangeFactory(new PrototypeExchangeFactory() {
            @Override
            public ExchangeFactory newExchangeFactory(Consumer consumer) {
                PrototypeExchangeFactory factory = new PrototypeExchangeFactory(consumer) {
                    @Override
                    public Exchange create(Endpoint from, boolean autoRelease) {
                        if (broken.getAndSet(false)) {
                            throw new IllegalStateException("no exchange");
                        }
                        return super.create(from, autoRelease);
                    }
                };
                factory.setCamelContext(context);
                return factory;
            }
        });
        component.getQueue().setSyncTimeout(Duration.ofSeconds(10));
        startQueued(RULES);

        assertThat(send(from("SHOP", "Price").qualityOfService(QualityOfService.BEST_EFFORT), "first")
                        .getException())
                .hasRootCauseMessage("no exchange");
        assertThat(send(from("SHOP", "Price").qualityOfService(QualityOfService.BEST_EFFORT), "second")
                        .getException())
                .isNull();
    }

    @Test
    void pooledExchangesAreRefusedAtTheStart() {
        context.getCamelContextExtension().setProcessorExchangeFactory(new PooledProcessorExchangeFactory());

        assertThatThrownBy(() -> startQueued(RULES)).rootCause().hasMessageContaining("exchange-factory=pooled");
    }

    private static int statusOf(URI uri) throws IOException, InterruptedException {
        return HttpClient.newHttpClient()
                .send(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.discarding())
                .statusCode();
    }

    @Test
    void enginesThatShareAnUnusedDataDirectoryDoNotShareAName() {
        assertThat(nameOnPostgres(8080)).isEqualTo(nameOnPostgres(8080)).isNotEqualTo(nameOnPostgres(8081));
        assertThat(nameOnPostgres(0)).isNotEqualTo(nameOnPostgres(0));
        assertThat(nameOnPostgres(null)).isNotEqualTo(nameOnPostgres(null));
    }

    private static String nameOnPostgres(Integer port) {
        XiHeaderComponent other = new XiHeaderComponent();
        other.setDataSource(new PGSimpleDataSource());
        other.getHttp().setPort(port);
        return new ComponentEngine(other).engineName();
    }
}
