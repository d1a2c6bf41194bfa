// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.server;

import io.xiheader.component.http.HttpCall;
import io.xiheader.component.http.HttpHost;
import io.xiheader.component.http.HttpOptions;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.format.xi.XiLimits;
import io.xiheader.internal.http.admission.AdmittedCall;
import io.xiheader.internal.http.admission.RequestGate;
import io.xiheader.internal.http.host.Hosts;
import io.xiheader.internal.http.login.Logins;
import io.xiheader.internal.http.server.Answers.Answer;
import io.xiheader.internal.intake.PartnerAddress;
import io.xiheader.internal.intake.Refusal;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.message.XiMessages;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.Endpoint;
import org.apache.camel.Processor;
import org.apache.camel.ShutdownRunningTask;
import org.apache.camel.Suspendable;
import org.apache.camel.spi.ShutdownAware;
import org.apache.camel.support.DefaultConsumer;
import org.apache.camel.util.IOHelper;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** {@code xiheader:server}. Each request has a thread of its own, and an exchange that carries nothing of HTTP. */
public final class XiServer extends DefaultConsumer implements Suspendable, ShutdownAware {
    /** Where ABAP systems and Java engines send to. */
    private static final List<String> USUAL_PATHS =
            List.of("/sap/xi/engine", "/MessagingSystem/receive/AFW/XI", "/XISOAPAdapter/MessageServlet");

    private static final Logger LOG = LoggerFactory.getLogger(XiServer.class);
    private static final long WARN_EVERY_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final XiEngine engine;
    private final List<String> paths;
    private final Logins logins;
    private final RequestReader reader;
    private final Requests requests;
    private final @Nullable PartnerPaths partners;
    private final XiLimits limits;
    private final HttpHost host;
    private final RequestGate gate;
    private final List<Closeable> served = new ArrayList<>();
    private final AtomicInteger underWay = new AtomicInteger();
    private volatile long lastWarning = System.nanoTime() - WARN_EVERY_NANOS;

    public XiServer(Endpoint endpoint, Processor route, XiEngine engine, String path, HttpOptions options) {
        super(endpoint, route);
        this.engine = engine;
        this.paths = path.isEmpty() ? USUAL_PATHS : List.of("/" + path.replaceAll("^/+|/+$", ""));
        try {
            this.logins = new Logins(options);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        this.limits = XiMessages.limitsOf(options);
        this.reader = new RequestReader(limits);
        this.gate = new RequestGate(options);
        this.host = Hosts.choose(engine.camelContext(), options);
        this.requests = new Requests(this, engine, logins);

        // A server with a path of its own serves that one alone.
        this.partners =
                path.isEmpty() ? new PartnerPaths(engine, host, USUAL_PATHS, call -> handle(call, false)) : null;
    }

    public int port() {
        return host.port();
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        for (String path : paths) {
            served.add(host.serve(path, call -> handle(call, true)));
        }
        if (partners != null) {
            served.add(partners);
            partners.open();
        }
    }

    @Override
    protected void doStop() throws Exception {
        served.forEach(IOHelper::close);
        served.clear();
        super.doStop();
    }

    @Override
    public boolean isHostedService() {
        return true;
    }

    @Override
    public boolean deferShutdown(ShutdownRunningTask task) {
        return false;
    }

    @Override
    public int getPendingExchangesSize() {
        return underWay.get();
    }

    @Override
    public void prepareShutdown(boolean suspendOnly, boolean forced) {
        // Suspending has stopped the intake.
    }

    private void handle(HttpCall call, boolean atXiPath) {
        PartnerAddress address = partners == null ? null : partners.addresses().of(call.method(), call.uri());
        PartnerCall partner = address == null || (atXiPath && !address.namesSoapSender())
                ? null
                : new PartnerCall(requests, engine, limits, address, call);
        try {
            underWay.incrementAndGet();
            try {
                if (!(isStarted() || isStarting())) {
                    throw Refusal.unavailable("The server takes no messages at the moment");
                }
                admit(call, partner, atXiPath);
            } catch (Refusal refusal) {
                (partner == null || (atXiPath && isXiType(call))
                                ? Answers.fault(refusal, null)
                                : partner.fault(refusal))
                        .with("Retry-After", "1")
                        .sendTo(call);
            }
        } catch (IOException e) {
            LOG.debug("The answer did not reach {}", call.remoteAddress(), e);
        } finally {
            underWay.decrementAndGet();
        }
    }

    private void admit(HttpCall call, @Nullable PartnerCall partner, boolean atXiPath) throws IOException {
        boolean probe =
                atXiPath && (call.method().equals("GET") || call.method().equals("HEAD"));
        Optional<String> login = logins.identify(call);
        if (probe && (login.isPresent() || call.header("Authorization") == null)) {
            Answer.text(200, "OK. This is an XI message server: send messages with POST.")
                    .sendTo(call);
        } else if (login.isEmpty()) {
            if (call.header("Authorization") != null) {
                reportWrongLogin(call);
            }
            Answer.text(401, "A valid login is needed.")
                    .with("WWW-Authenticate", "Basic realm=\"XI\", charset=\"UTF-8\"")
                    .sendTo(call);
        } else if (partner != null || call.method().equals("POST")) {
            try (AdmittedCall admitted = gate.admit(call, login.get(), logins.hasSeveral())) {
                requests.answer(
                        admitted,
                        exchange -> partner == null
                                ? requests.xiMessage(
                                        () -> reader.read(admitted, Bodies.spool(exchange)),
                                        login.get(),
                                        exchange,
                                        admitted)
                                : partner.receive(reader, atXiPath, login.get(), exchange, admitted));
            }
        } else {
            Answer.text(405, "Send messages with POST.")
                    .with("Allow", "GET, HEAD, POST")
                    .sendTo(call);
        }
    }

    /** A guess, for a request whose body is not read. */
    private static boolean isXiType(HttpCall call) {
        return String.valueOf(call.header("Content-Type"))
                .toLowerCase(Locale.ROOT)
                .startsWith("multipart/");
    }

    // An unknown name is left out: people type passwords there.
    private void reportWrongLogin(HttpCall call) {
        engine.records().wrongLogin(false, logins.knownName(call), call.remoteHost());
        long now = System.nanoTime();
        if (now - lastWarning >= WARN_EVERY_NANOS) {
            lastWarning = now;
            LOG.warn("A login from {} was wrong; further ones within ten seconds are not logged", call.remoteAddress());
        }
    }
}
