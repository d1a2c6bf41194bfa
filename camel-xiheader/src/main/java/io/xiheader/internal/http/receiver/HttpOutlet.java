// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.receiver;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.component.http.HttpOptions;
import io.xiheader.component.http.XiTransportException;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.Arrival;
import io.xiheader.internal.arrival.InboundHeaders;
import io.xiheader.internal.http.MessageIdHeader;
import io.xiheader.internal.http.client.Statuses;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.message.Outlet;
import io.xiheader.internal.message.XiMessages;
import io.xiheader.internal.steps.form.JmsForm;
import io.xiheader.internal.steps.form.SoapForm;
import io.xiheader.internal.steps.form.WireForm;
import io.xiheader.internal.support.Interception;
import io.xiheader.internal.support.LoginGuard;
import io.xiheader.internal.text.Causes;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.ReceiverOption;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.util.Map;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.ProducerTemplate;
import org.jspecify.annotations.Nullable;

/**
 * Sends copies to an {@code http:} or {@code https:} endpoint. The exchange goes through the endpoint as the context has
 * it, so mocks and interceptors see it, and the endpoint need not be camel-http's at all.
 */
public final class HttpOutlet implements Outlet {
    private static final String CAMEL_HTTP = "org.apache.camel.component.http.HttpEndpoint";

    private final Receiver receiver;
    private final Endpoint endpoint;
    private final ProducerTemplate template;
    private final @Nullable WireForm form;
    private final @Nullable CamelHttp client;
    private final ReplyCheck check;
    private final Map<String, String> headers;

    /** Without a form, the payload is sent as it is. */
    public HttpOutlet(
            Receiver receiver,
            Endpoint endpoint,
            ProducerTemplate template,
            @Nullable WireForm form,
            HttpOptions options) {
        this.receiver = receiver;
        this.endpoint = endpoint;
        this.template = template;
        this.form = form;
        Endpoint real = Interception.unwrap(endpoint);
        // By its name, since camel-http may be absent.
        this.client = real.getClass().getName().equals(CAMEL_HTTP) ? new CamelHttp(real, options) : null;
        this.check = new ReplyCheck(form, XiMessages.limitsOf(options));
        this.headers = receiver.option(ReceiverOption.HEADERS).orElse(Map.of());
    }

    public static boolean isHttp(Endpoint endpoint) {
        return endpoint.getEndpointUri().matches("(?s)https?:.*");
    }

    @Override
    public boolean carriesAttachments() {
        return form != null && form.packsAttachments();
    }

    @Override
    public void send(Exchange copy) throws Exception {
        XiHeader header = Arrival.complete(copy.getMessage());
        InboundHeaders.removeThoseOfSource(copy.getMessage());
        if (form != null) {
            form.write(copy);
        }
        prepare(copy, header);
        Reply reply = call(copy);
        // camel-http copies the request's headers to the response, and they may hold a key.
        Stream.concat(
                        headers.keySet().stream(),
                        Stream.of(
                                MessageIdHeader.NAME,
                                SoapForm.ACTION,
                                Exchange.HTTP_METHOD,
                                Exchange.HTTP_URI,
                                Exchange.HTTP_QUERY))
                .forEach(copy.getMessage()::removeHeader);
        if (reply != null) {
            check.of(reply, header.isBestEffort(), copy);
        } else if (copy.getException() == null && header.isBestEffort() && form != null && form.recognises(copy)) {
            form.read(copy);
        }
    }

    private void prepare(Exchange copy, XiHeader header) throws IOException {
        Message message = copy.getMessage();
        if (message.getBody() instanceof CharSequence) {
            Bodies.set(message, Bodies.of(message)); // in the encoding that it declares
        }
        if (!(form instanceof JmsForm)) {
            message.removeHeaders("JMS*");
        }
        message.removeHeader(Exchange.HTTP_RESPONSE_CODE);
        message.getHeaders().putIfAbsent(Exchange.HTTP_METHOD, "POST");
        message.getHeaders().putIfAbsent(Exchange.CONTENT_TYPE, "application/xml");
        if (!carriesAttachments()) {
            receiver.option(ReceiverOption.CONTENT_TYPE)
                    .ifPresent(type -> message.setHeader(Exchange.CONTENT_TYPE, type));
        }
        message.setHeader(MessageIdHeader.NAME, header.messageId().toString());
        RequestVariables variables = RequestVariables.of(copy);
        headers.forEach((name, value) ->
                message.setHeader(name, variables.header(copy.getContext().resolvePropertyPlaceholders(value))));
        if (client != null) {
            variables.address(copy, client.address());
        }
    }

    /** Null if no status came back and nothing failed in HTTP: a mock or an interceptor has taken the copy. */
    private @Nullable Reply call(Exchange copy) throws IOException {
        try (LoginGuard.Attempt login = client == null ? null : client.beginLogin(copy)) {
            Reply reply;
            if (client == null) {
                template.send(endpoint, copy);
                reply = Reply.on(copy, false);
            } else {
                reply = client.send(copy, () -> template.send(endpoint, copy));
            }
            Statuses.report(login, reply == null ? 0 : reply.status());
            Exception failure = copy.getException();
            if (reply == null && failure != null && Causes.include(failure, IOException.class)) {
                throw noAnswer(failure);
            }
            return reply;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new XiException(Prospect.RETRY, "The call was interrupted", e);
        }
    }

    private static XiTransportException noAnswer(Exception failure) {
        boolean timedOut = Causes.include(failure, InterruptedIOException.class);
        boolean unreachable = Stream.of(
                        ConnectException.class,
                        NoRouteToHostException.class,
                        UnknownHostException.class,
                        SSLException.class)
                .anyMatch(kind -> Causes.include(failure, kind));
        if (timedOut || unreachable) {
            String text = timedOut ? "The receiver did not answer in time" : "The receiver cannot be reached";
            return new XiTransportException(Prospect.RECEIVER_DOWN, text, 0, failure);
        }
        return new XiTransportException(Prospect.RETRY, "The connection to the receiver broke", 0, failure);
    }
}
