// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.server;

import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.http.HttpOptions;
import io.xiheader.component.http.HttpSteps;
import io.xiheader.console.ConsoleSettings;
import io.xiheader.console.XiConsole;
import io.xiheader.internal.cli.io.BadInputException;
import io.xiheader.internal.routes.StandardRoutes;
import io.xiheader.internal.text.Causes;
import io.xiheader.queue.QueueOperator;
import java.net.BindException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.builder.RouteBuilder;

/** The standalone server: receives, determines, queues and delivers; serves the console, /health and /metrics. */
public final class StandaloneServer implements AutoCloseable {
    public static final String PATH = "/sap/xi/engine";

    private final CamelContext context;
    private final XiHeaderComponent component;
    private volatile boolean serving;

    public StandaloneServer(CamelContext context) {
        this.context = context;
        this.component = new XiHeaderComponent();
        context.addComponent(XiHeaderComponent.SCHEME, component);
    }

    public XiHeaderComponent component() {
        return component;
    }

    public void start(ConsoleSettings console) throws Exception {
        context.addRoutes(new StandardRoutes(component.rulesSource().current().senders(), true));
        RouteBuilder.addRoutes(
                context,
                routes -> routes.from("platform-http:/health?httpMethodRestrict=GET,HEAD")
                        .routeId("health")
                        .process(this::health));
        PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        new JvmMemoryMetrics().bindTo(meters);
        context.getRegistry().bind("meters", meters);
        context.addService(new XiConsole(console).withMetrics(meters::scrape));
        try {
            context.start();
            serving = true; // isStarted() is true just before the console is served
        } catch (RuntimeException e) {
            context.stop();
            throw Causes.first(e, BindException.class).map(this::cannotListen).orElse(e);
        }
    }

    // The system tells the reason only in words, and those may be in another language.
    private RuntimeException cannotListen(BindException failure) {
        String reason = String.valueOf(failure.getMessage());
        String advice = "Check --host and --port";
        if (reason.contains("in use")) {
            advice = "Choose another port with --port";
        } else if (reason.contains("assign requested address")) {
            advice = "Give --host an address of this machine";
        } else if (reason.contains("Permission denied")) {
            advice = "Choose a port above 1023 with --port";
        }
        HttpOptions http = component.getHttp();
        return new BadInputException(
                "Cannot listen on port " + http.getPort() + " of " + host() + ": " + reason + ". " + advice, failure);
    }

    private String host() {
        return Objects.toString(component.getHttp().getHost(), "127.0.0.1");
    }

    /** Where it listens, without a path. */
    public String address() {
        HttpOptions http = component.getHttp();
        String host = host();
        return (http.getSslContextParameters() == null ? "http://" : "https://")
                + (host.contains(":") ? "[" + host + "]" : host) + ":"
                + HttpSteps.port(context).orElseThrow();
    }

    /** Runs until the process is told to end, and then finishes the deliveries under way. */
    public void awaitShutdown() throws InterruptedException {
        CountDownLatch stopped = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            close();
            stopped.countDown();
        }));
        stopped.await();
    }

    @Override
    public void close() {
        context.stop();
    }

    // Anyone may ask, so the answer gives no reason; the log does.
    private void health(Exchange exchange) {
        boolean ready = serving
                && context.isStarted()
                && component
                        .operator()
                        .map(QueueOperator::problem)
                        .filter(Optional::isEmpty)
                        .isPresent();
        Message answer = exchange.getMessage();
        answer.removeHeaders("*");
        answer.setHeader(Exchange.HTTP_RESPONSE_CODE, ready ? 200 : 503);
        answer.setHeader(Exchange.CONTENT_TYPE, "application/json");
        answer.setBody(ready ? "{\"status\":\"UP\"}" : "{\"status\":\"DOWN\"}");
    }
}
