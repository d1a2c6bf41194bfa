// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.server;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.http.HttpCall;
import io.xiheader.component.http.XiApplicationFaultException;
import io.xiheader.content.Content;
import io.xiheader.format.xi.Envelope;
import io.xiheader.header.AckKind;
import io.xiheader.header.HeaderField;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.Arrival;
import io.xiheader.internal.arrival.Authority;
import io.xiheader.internal.arrival.Outcome;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.format.xi.PartialHeader;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.internal.http.admission.AdmittedCall;
import io.xiheader.internal.http.login.Logins;
import io.xiheader.internal.http.server.Answers.Answer;
import io.xiheader.internal.intake.MessageReader;
import io.xiheader.internal.intake.Refusal;
import io.xiheader.internal.logging.LoggedMessage;
import io.xiheader.internal.message.Responses;
import io.xiheader.internal.message.XiMessages;
import io.xiheader.internal.support.FailureKinds;
import io.xiheader.internal.text.Causes;
import io.xiheader.queue.MessageOrigin;
import java.io.IOException;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePattern;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.support.DefaultConsumer;
import org.apache.camel.support.UnitOfWorkHelper;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a server's route on the messages that its requests bring, in whichever format. */
record Requests(DefaultConsumer server, XiEngine engine, Logins logins) {
    private static final Logger LOG = LoggerFactory.getLogger(XiServer.class);

    /** Has the work make an answer with a new exchange, and sends it. */
    void answer(HttpCall call, Function<Exchange, Answer> work) throws IOException {
        Exchange exchange = server.createExchange(false);
        Answer answer;
        try {
            answer = work.apply(exchange);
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

    /** Takes a message in the XI protocol. */
    Answer xiMessage(Callable<XiMessage> reader, String login, Exchange exchange, AdmittedCall call) {
        XiHeader header = null;
        try {
            XiMessage message = reader.call();
            header = message.envelope().requireHeader();
            XiMessage admitted = MessageReader.posted(message, login, engine);
            if (header.messageClass().isAcknowledgment()) {
                return match(header, message.envelope(), login);
            }
            route(admitted, login, exchange, call);
            return header.isBestEffort()
                    ? Answers.response(header, exchange.getMessage())
                    : Answers.acknowledgment(header, notSupported(header));
        } catch (Exception e) {
            report(header, e, login, call);
            return Answers.fault(e, header);
        }
    }

    /** Returns once the route has accepted the message. After a call the exchange holds the response or the fault. */
    void route(XiMessage message, String login, Exchange exchange, AdmittedCall call) throws IOException {
        XiHeader header = message.envelope().requireHeader();
        exchange.setPattern(header.isBestEffort() ? ExchangePattern.InOut : ExchangePattern.InOnly);
        XiMessages.set(exchange.getMessage(), message);
        if (logins.hasSeveral()) {
            Authority.postedBy(exchange.getMessage(), login);
        }
        Outcome outcome = Arrival.fresh().follow(exchange);
        try {
            server.createUoW(exchange);
        } catch (Exception e) {
            throw RuntimeCamelException.wrapRuntimeException(e);
        }
        if (header.isBestEffort()) {
            call.runSynchronous(operation(header), () -> process(header, exchange));
        } else {
            process(header, exchange);
        }
        Throwable failure = outcome.failure(exchange).orElse(null);
        if (failure != null && !(header.isBestEffort() && holdsApplicationFault(exchange))) {
            if (call.wasAbandoned()) {
                throw new XiException(XiException.Prospect.RETRY, "The caller hung up, so its call was ended", failure);
            }
            throw failure instanceof RuntimeException e ? e : new RuntimeCamelException(failure.getMessage(), failure);
        }
    }

    /** Tells the log and the monitor of a refusal. */
    void report(@Nullable XiHeader header, Exception failure, String login, HttpCall call) {
        XiHeader known = header != null ? header : PartialHeader.of(failure).orElse(XiHeader.EMPTY);
        String what = known.has(HeaderField.MESSAGE_ID) ? "the message " + known.messageId() : "a request";
        LoggedMessage logged = LoggedMessage.of(known);
        try (logged) {
            LOG.warn("Refused {} from {}: {}", what, call.remoteAddress(), FailureKinds.forLog(failure));
        }
        engine.records().refused(header, failure, new MessageOrigin(login, call.remoteHost(), ""));
    }

    void finish(Exchange exchange) {
        if (exchange.getUnitOfWork() == null) {
            UnitOfWorkHelper.doneSynchronizations(
                    exchange, exchange.getExchangeExtension().handoverCompletions());
        } else {
            server.doneUoW(exchange);
        }
        server.releaseExchange(exchange, false);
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

    private void process(XiHeader header, Exchange exchange) {
        LoggedMessage logged = LoggedMessage.of(header);
        try (logged) {
            server.getProcessor().process(exchange);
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
                && Responses.isFault(exchange.getMessage());
    }
}
