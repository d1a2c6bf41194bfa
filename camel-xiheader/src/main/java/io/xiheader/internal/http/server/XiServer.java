// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.server;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.component.http.HttpCall;
import io.xiheader.component.http.HttpHost;
import io.xiheader.component.http.HttpOptions;
import io.xiheader.component.http.XiApplicationFaultException;
import io.xiheader.content.Content;
import io.xiheader.format.xi.Envelope;
import io.xiheader.header.AckKind;
import io.xiheader.header.HeaderField;
import io.xiheader.header.MessageClass;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.Arrival;
import io.xiheader.internal.arrival.Authority;
import io.xiheader.internal.arrival.Outcome;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.internal.http.admission.AdmittedCall;
import io.xiheader.internal.http.admission.RequestGate;
import io.xiheader.internal.http.host.Hosts;
import io.xiheader.internal.http.login.Logins;
import io.xiheader.internal.http.server.Answers.Answer;
import io.xiheader.internal.intake.MessageReader;
import io.xiheader.internal.intake.Refusal;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.message.XiMessages;
import io.xiheader.internal.support.ErrorTexts;
import io.xiheader.internal.text.Causes;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePattern;
import org.apache.camel.Processor;
import org.apache.camel.ShutdownRunningTask;
import org.apache.camel.Suspendable;
import org.apache.camel.spi.ShutdownAware;
import org.apache.camel.support.DefaultConsumer;
import org.apache.camel.support.UnitOfWorkHelper;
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
    private final HttpHost host;
    private final RequestGate gate;
    private final List<Closeable> served = new ArrayList<>();
    private final AtomicInteger requests = new AtomicInteger();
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
        this.reader = new RequestReader(XiMessages.limitsOf(options));
        this.gate = new RequestGate(options);
        this.host = Hosts.choose(engine.camelContext(), options);
    }

    public int port() {
        return host.port();
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        for (String path : paths) {
            served.add(host.serve(path, this::handle));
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
        return requests.get();
    }

    @Override
    public void prepareShutdown(boolean suspendOnly, boolean forced) {
        // Suspending has stopped the intake.
    }

    private void handle(HttpCall call) {
        try {
            requests.incrementAndGet();
            try {
                if (!(isStarted() || isStarting())) {
                    throw Refusal.unavailable("The server takes no messages at the moment");
                }
                admit(call);
            } catch (Refusal refusal) {
                Answers.fault(refusal, null).with("Retry-After", "1").sendTo(call);
            }
        } catch (IOException e) {
            LOG.debug("The answer did not reach {}", call.remoteAddress(), e);
        } finally {
            requests.decrementAndGet();
        }
    }

    private void admit(HttpCall call) throws IOException {
        boolean probe = call.method().equals("GET") || call.method().equals("HEAD");
        Optional<String> login = logins.identify(call);
        if (probe && (login.isPresent() || call.header("Authorization") == null)) {
            Answer.text(200, "OK. This is an XI message server: send messages with POST.")
                    .sendTo(call);
        } else if (login.isEmpty()) {
            warnOfFailedLogin(call);
            Answer.text(401, "A valid login is needed.")
                    .with("WWW-Authenticate", "Basic realm=\"XI\", charset=\"UTF-8\"")
                    .sendTo(call);
        } else if (call.method().equals("POST")) {
            try (AdmittedCall admitted = gate.admit(call, login.get(), logins.hasSeveral())) {
                receive(admitted, login.get());
            }
        } else {
            Answer.text(405, "Send messages with POST.")
                    .with("Allow", "GET, HEAD, POST")
                    .sendTo(call);
        }
    }

    // The name is left out: people type passwords there.
    private void warnOfFailedLogin(HttpCall call) {
        long now = System.nanoTime();
        if (call.header("Authorization") != null && now - lastWarning >= WARN_EVERY_NANOS) {
            lastWarning = now;
            LOG.warn("A login from {} was wrong; further ones within ten seconds are not logged", call.remoteAddress());
        }
    }

    private void receive(AdmittedCall call, String login) throws IOException {
        Exchange exchange = createExchange(false);
        Answer answer;
        XiHeader header = null;
        try {
            try {
                XiMessage message = reader.read(call, Bodies.spool(exchange));
                header = message.envelope().requireHeader();
                XiMessage admitted = MessageReader.posted(message, login, engine);
                answer = header.messageClass().isAcknowledgment()
                        ? match(header, message.envelope(), login)
                        : route(header, admitted, login, exchange, call);
            } catch (Exception e) {
                answer = refuse(header, e, call);
            }
            if (answer.body().size() > Spool.MEMORY_BUDGET) {
                answer.sendTo(call); // while its files still exist
                return;
            }
            answer = new Answer(
                    answer.status(), answer.headers(), Content.of(answer.body().toBytes()));
        } finally {
            finish(exchange);
        }
        answer.sendTo(call);
    }

    private Answer match(XiHeader header, Envelope envelope, String login) {
        try {
            // One for an unknown message is answered like any other: refusing it would only make its sender repeat it.
            engine.acknowledged(envelope, login);
        } catch (XiException e) {
            throw e.isRetryable() ? e : Refusal.forbidden(String.valueOf(e.getMessage()));
        }
        return Answers.acknowledgment(header, Set.of());
    }

    private Answer route(XiHeader header, XiMessage message, String login, Exchange exchange, AdmittedCall call)
            throws Exception {
        exchange.setPattern(header.isBestEffort() ? ExchangePattern.InOut : ExchangePattern.InOnly);
        XiMessages.set(exchange.getMessage(), message);
        if (logins.hasSeveral()) {
            Authority.postedBy(exchange.getMessage(), login);
        }
        Outcome outcome = Arrival.fresh().follow(exchange);
        createUoW(exchange);
        if (header.isBestEffort()) {
            call.runSynchronous(operation(header), () -> process(exchange));
        } else {
            process(exchange);
        }
        Throwable failure = outcome.failure(exchange).orElse(null);
        if (failure != null && !(header.isBestEffort() && holdsApplicationFault(exchange))) {
            if (call.wasAbandoned()) {
                throw new XiException(XiException.Prospect.RETRY, "The caller hung up, so its call was ended", failure);
            }
            throw failure instanceof Exception e ? e : new ExecutionException(failure);
        }
        return header.isBestEffort()
                ? Answers.response(header, exchange.getMessage())
                : Answers.acknowledgment(header, notSupported(header));
    }

    private void process(Exchange exchange) {
        try {
            getProcessor().process(exchange);
        } catch (Exception e) {
            exchange.setException(e);
        }
    }

    private static String operation(XiHeader call) {
        return call.sender() + "|" + call.get(HeaderField.INTERFACE) + "|" + call.receiver();
    }

    private Set<AckKind> notSupported(XiHeader request) {
        Set<AckKind> requested = EnumSet.allOf(AckKind.class);
        requested.removeIf(kind -> !request.requests(kind));
        return requested.isEmpty() || engine.canAcknowledge(request) ? Set.of() : requested;
    }

    private static boolean holdsApplicationFault(Exchange exchange) {
        Exception open = exchange.getException();
        return (open == null || Causes.include(open, XiApplicationFaultException.class))
                && XiHeaders.field(exchange.getMessage(), HeaderField.MESSAGE_CLASS)
                        .equals(MessageClass.APPLICATION_ERROR.toString());
    }

    private Answer refuse(@Nullable XiHeader header, Exception failure, HttpCall call) {
        String what = header == null ? "a request" : "the message " + header.messageId();
        LOG.warn("Refused {} from {}: {}", what, call.remoteAddress(), ErrorTexts.of(failure));
        LOG.debug("The cause in full", failure);
        engine.refused(header, failure);
        return Answers.fault(failure, header);
    }

    private void finish(Exchange exchange) {
        if (exchange.getUnitOfWork() == null) {
            UnitOfWorkHelper.doneSynchronizations(
                    exchange, exchange.getExchangeExtension().handoverCompletions());
        } else {
            doneUoW(exchange);
        }
        releaseExchange(exchange, false);
    }
}
