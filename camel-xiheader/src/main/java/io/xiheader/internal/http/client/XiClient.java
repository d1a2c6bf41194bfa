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
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.internal.format.xi.XiReader;
import io.xiheader.internal.format.xi.XiWriter;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.message.XiMessages;
import java.io.IOException;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import org.apache.camel.CamelContext;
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

    /** Stands for the URL in a header, since its query may hold a secret. */
    private final String destination;

    private final HttpOptions options;
    private final XiReader reader;
    private volatile @Nullable HttpClient http;
    private @Nullable ExecutorService threads;

    private record Unconfirmed(XiClient client, String exchangeId, MessageId id) {}

    public XiClient(XiEngine engine, ClientAddress target, HttpOptions options) {
        if (options.getTimeout() < 1 || options.getConnectTimeout() < 1) {
            throw new IllegalArgumentException("The timeout and connectTimeout of xiheader:client must be above 0");
        }
        this.engine = engine;

        this.target = target;
        this.destination =
                "client:" + MessageId.derivedFrom(target.uri().toString()).normalized();
        this.options = options;
        this.reader = new XiReader(options.limits());
    }

    @Override
    protected void doStart() throws Exception {
        CamelContext context = engine.camelContext();
        threads = context.getExecutorServiceManager().newCachedThreadPool(this, "XiClient");
        HttpClient.Builder builder = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .followRedirects(HttpClient.Redirect.NEVER)
                .connectTimeout(Duration.ofMillis(options.getConnectTimeout()))
                .executor(threads);
        if (options.getSslContextParameters() != null) {
            SSLContext tls = options.getSslContextParameters().createSSLContext(context);
            SSLEngine model = tls.createSSLEngine(); // Camel puts protocols and cipher suites on each engine
            builder.sslContext(tls)
                    .sslParameters(new SSLParameters(model.getEnabledCipherSuites(), model.getEnabledProtocols()));
        }
        http = builder.build();
        engine.clients().put(destination, this);
    }

    @Override
    protected void doStop() {
        http = null;
        engine.clients().remove(destination, this);
        if (threads != null) {
            engine.camelContext().getExecutorServiceManager().shutdownNow(threads);
        }
    }

    @Override
    public void process(Exchange exchange) throws IOException {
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
        HttpClient client = http;
        if (client == null) {
            throw new XiException(XiException.Prospect.RETRY, "The client has been stopped");
        }
        XiHeader header = request.envelope().requireHeader();
        Post.Reply reply;
        try (Post post = new Post(options.getTimeout())) {
            reply = post.send(client, target, XiWriter.write(request), reader, Bodies.spool(exchange));
        }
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
