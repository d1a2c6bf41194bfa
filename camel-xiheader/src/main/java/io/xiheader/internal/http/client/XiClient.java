// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.client;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.component.http.HttpOptions;
import io.xiheader.component.http.XiApplicationFaultException;
import io.xiheader.format.xi.Ack;
import io.xiheader.format.xi.Envelope;
import io.xiheader.format.xi.XiError;
import io.xiheader.header.HeaderField;
import io.xiheader.header.MessageClass;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.Arrival;
import io.xiheader.internal.arrival.Send;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.format.xi.WireMessage;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.internal.format.xi.XiReader;
import io.xiheader.internal.format.xi.XiWriter;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.message.XiMessages;
import io.xiheader.internal.support.LoginGuard;
import java.io.IOException;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.apache.camel.support.service.ServiceSupport;
import org.jspecify.annotations.Nullable;

/** {@code xiheader:client}. It makes one attempt on the caller's thread; repeating is the queue's job. */
public final class XiClient extends ServiceSupport implements Processor {
    private static final String UNCONFIRMED = "CamelXiUnconfirmedId";

    private final XiEngine engine;

    private final ClientAddress target;

    /** Stands for the URL and the user in a header, since the query may hold a secret. */
    private final String destination;

    private final HttpOptions options;
    private final XiReader reader;
    private final Cookies cookies;
    private final LoginGuard guard;
    private volatile @Nullable SharedClient http;

    private record Unconfirmed(XiClient client, String exchangeId, MessageId id) {}

    public XiClient(XiEngine engine, ClientAddress target, HttpOptions options) {
        if (options.getTimeout() < 1 || options.getConnectTimeout() < 1 || options.getConnectionTimeToLive() < 1) {
            throw new IllegalArgumentException(
                    "The timeout, connectTimeout and connectionTimeToLive of xiheader:client must be above 0");
        }
        this.engine = engine;

        this.target = target;
        // With the user, so that a message is never sent under another's login; without the password, which may change.
        String url = target.uri().toString();
        this.destination = "client:"
                + (target.user().isEmpty() ? MessageId.derivedFrom(url) : MessageId.derivedFrom(url, target.user()))
                        .normalized();
        this.options = options;
        this.reader = new XiReader(XiMessages.limitsOf(options));
        this.cookies = new Cookies(target.uri());
        this.guard = LoginGuard.of(engine.camelContext());
    }

    @Override
    protected void doStart() throws Exception {
        http = SharedClient.acquire(engine.camelContext(), options);
        // A receiver of the rules with this URL comes later and may go sooner, so it must not replace a route's client.
        engine.clients().putIfAbsent(destination, this);
    }

    @Override
    protected void doStop() {
        SharedClient was = http;
        http = null;
        engine.clients().remove(destination, this);
        if (was != null) {
            was.release();
        }
    }

    @Override
    public void process(Exchange exchange) throws IOException {
        if (isStarted()) {
            engine.clients().putIfAbsent(destination, this); // the one that stood for this URL may have stopped
        }
        XiHeader header = header(exchange);
        if (AnswerCheck.isCall(header)) {
            sendToAll(header, exchange);
        } else {
            exchange.getMessage().removeHeader(XiHeaderConstants.DUPLICATE);
            Send.directly(engine, exchange, header, destination, own -> sendToAll(own, exchange));
        }
        exchange.removeProperty(UNCONFIRMED);
    }

    private void sendToAll(XiHeader header, Exchange exchange) throws IOException {
        XiException failure = null;
        for (XiMessage request : XiMessages.of(exchange.getMessage(), header)) {
            try {
                send(request, exchange);
            } catch (XiException e) {
                // The other receivers are still tried, and a failure that a retry may mend must not be hidden.
                XiException first = failure == null || (e.isRetryable() && !failure.isRetryable()) ? e : failure;
                if (failure != null) {
                    first.addSuppressed(first.equals(e) ? failure : e);
                }
                failure = first;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    private XiHeader header(Exchange exchange) {
        Message message = exchange.getMessage();
        XiHeader given = XiHeaders.of(message);
        if (given.messageClass() == MessageClass.APPLICATION_RESPONSE) {
            // The result of one call is the request of the next.
            XiHeader.Builder next = given.toBuilder().messageClass(MessageClass.APPLICATION_MESSAGE);
            Stream.of(
                            HeaderField.MESSAGE_ID,
                            HeaderField.ORIGINAL_MESSAGE_ID,
                            HeaderField.REF_TO_MESSAGE_ID,
                            HeaderField.TIME_SENT)
                    .forEach(field -> next.set(field, null));
            given = next.build();
        }
        if (!given.has(HeaderField.MESSAGE_ID)) {
            given = given.toBuilder().messageId(newId(exchange)).build();
        }
        XiHeaders.set(message, given);
        return Arrival.complete(message);
    }

    // Before a redelivery Camel puts back the headers that the step first saw, so the id is kept in a property.
    private MessageId newId(Exchange exchange) {
        if (exchange.getProperty(UNCONFIRMED) instanceof Unconfirmed earlier
                && earlier.client.equals(this)
                && earlier.exchangeId.equals(exchange.getExchangeId())
                && exchange.getMessage().getHeader(Exchange.REDELIVERED, false, Boolean.class)) {
            return earlier.id;
        }
        MessageId id = MessageId.random();
        exchange.setProperty(UNCONFIRMED, new Unconfirmed(this, exchange.getExchangeId(), id));
        return id;
    }

    private void send(XiMessage request, Exchange exchange) throws IOException {
        XiHeader header = request.envelope().requireHeader();
        Post.Reply reply = post(XiWriter.write(request), Bodies.spool(exchange));
        XiMessage answer = reply.message();
        if (answer == null) {
            AnswerCheck.ofEmpty(header, reply.status());
            return;
        }
        try {
            AnswerCheck.ofMessage(header, reply.status(), answer.envelope());
        } catch (XiApplicationFaultException fault) {
            showAnswerToCall(header, answer, exchange);
            throw fault;
        }
        XiError error = answer.envelope().error();
        if (error != null && error.isDuplicate()) {
            exchange.getMessage().setHeader(XiHeaderConstants.DUPLICATE, true);
        }
        showAnswerToCall(header, answer, exchange);
        raiseNotSupported(header, answer.envelope(), exchange.getMessage());
    }

    private Post.Reply post(WireMessage wire, Spool spool) throws IOException {
        SharedClient client = http;
        if (client == null) {
            throw new XiException(XiException.Prospect.RETRY, "The client has been stopped");
        }
        try (LoginGuard.Attempt login = target.beginLogin(guard)) {
            Post post = new Post(options.getTimeout());
            ConnectionPool pool = client.enter();
            try (post) {
                return post.send(pool.http(), target, cookies, wire, reader, spool);
            } finally {
                pool.leave();
                Statuses.report(login, post.status());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new XiException(XiException.Prospect.RETRY, "The call was interrupted", e);
        }
    }

    /** Lets the queue tell the sender of the application acknowledgments that this receiver will not give. */
    private static void raiseNotSupported(XiHeader request, Envelope answer, Message message) {
        String kinds = XiMessages.names(answer.notSupported().stream()
                .filter(kind -> kind.isApplication() && request.requests(kind))
                .toList());
        if (!kinds.isEmpty() && message.getHeader(XiHeaderConstants.APPLICATION_ACK) == null) {
            message.setHeader(XiHeaderConstants.APPLICATION_ACK, Ack.Status.NOT_SUPPORTED.toString());
            message.setHeader(XiHeaderConstants.APPLICATION_ACK_TEXT, kinds);
        }
    }

    private static void showAnswerToCall(XiHeader request, XiMessage answer, Exchange exchange) throws IOException {
        if (AnswerCheck.isCall(request)) {
            XiMessages.set(exchange.getMessage(), answer);
        }
    }
}
