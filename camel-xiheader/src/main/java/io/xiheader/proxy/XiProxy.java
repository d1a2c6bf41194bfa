// SPDX-License-Identifier: Apache-2.0
package io.xiheader.proxy;

import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.HeaderField;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageId;
import io.xiheader.header.QualityOfService;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.SubExchange;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.message.Responses;
import java.util.Optional;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePattern;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.support.service.ServiceHelper;
import org.jspecify.annotations.Nullable;

/**
 * A typed client of one service interface, on top of any Camel endpoint. Thread-safe.
 *
 * @param <Q> the JAXB type of the request
 * @param <R> that of the response; {@code Void} for an asynchronous interface
 */
public final class XiProxy<Q, R> implements AutoCloseable {
    private final ProducerTemplate template;
    private final Endpoint endpoint;
    private final InterfaceName serviceInterface;
    private final JaxbBinding<Q> requests;
    private final @Nullable JaxbBinding<R> responses;

    private XiProxy(
            CamelContext context, String uri, InterfaceName name, Class<Q> request, @Nullable Class<R> response) {
        if (context.getClassResolver()
                        .resolveClass("org.apache.camel.converter.jaxb.JaxbDataFormat", XiProxy.class.getClassLoader())
                == null) {
            throw new IllegalStateException("XiProxy needs the dependency org.apache.camel:camel-jaxb");
        }
        this.endpoint = context.getEndpoint(uri);
        this.serviceInterface = name;
        this.requests = new JaxbBinding<>(context, request);
        this.responses = response == null ? null : new JaxbBinding<>(context, response);
        this.template = context.createProducerTemplate();
    }

    /** A proxy whose messages are {@linkplain #send sent}, and get no response. */
    public static <Q> XiProxy<Q, Void> asynchronous(
            CamelContext context, String uri, InterfaceName serviceInterface, Class<Q> request) {
        return new XiProxy<>(context, uri, serviceInterface, request, null);
    }

    /** A proxy that is {@linkplain #call called}. */
    public static <Q, R> XiProxy<Q, R> synchronous(
            CamelContext context, String uri, InterfaceName serviceInterface, Class<Q> request, Class<R> response) {
        return new XiProxy<>(context, uri, serviceInterface, request, response);
    }

    /** Sends a message under a new id, and returns its header once the endpoint has accepted it. */
    public XiHeader send(Q request, MessageSpecifier specifier) {
        return send(request, specifier, MessageId.random());
    }

    /** Sends a message under this id. A program that tries again after a failure passes the same one. */
    public XiHeader send(Q request, MessageSpecifier specifier, MessageId id) {
        XiHeader stated = specifier.toHeader();
        XiHeader header = header(
                stated,
                stated.has(HeaderField.QUEUE_ID)
                        ? QualityOfService.EXACTLY_ONCE_IN_ORDER
                        : QualityOfService.EXACTLY_ONCE,
                id);
        if (header.isBestEffort()) {
            throw new IllegalArgumentException("A BestEffort message is a call: use call() of a synchronous proxy");
        }
        return exchange(request, header, (exchange, failure) -> {
            if (failure.isPresent()) {
                throw RuntimeCamelException.wrapRuntimeException(failure.get());
            }
            return header;
        });
    }

    /**
     * Calls the provider, and waits for its response.
     *
     * @throws ApplicationFaultException if it answers with a fault of its own
     */
    public XiResponse<R> call(Q request, MessageSpecifier specifier) {
        XiHeader header = header(specifier.toHeader(), QualityOfService.BEST_EFFORT, MessageId.random());
        JaxbBinding<R> binding = responses;
        if (binding == null || !header.isBestEffort()) {
            throw new IllegalArgumentException("A call needs a synchronous proxy and BestEffort; otherwise use send()");
        }
        return exchange(request, header, (exchange, failure) -> {
            if (Responses.isFault(exchange.getMessage())) {
                throw new ApplicationFaultException(
                        Responses.answering(header, exchange.getMessage()),
                        Bodies.of(exchange.getMessage()).toBytes());
            }
            if (failure.isPresent()) {
                throw RuntimeCamelException.wrapRuntimeException(failure.get());
            }
            return new XiResponse<>(binding.read(exchange), Responses.answering(header, exchange.getMessage()));
        });
    }

    @Override
    public void close() {
        ServiceHelper.stopService(template);
    }

    private XiHeader header(XiHeader stated, QualityOfService implied, MessageId id) {
        return stated.toBuilder()
                .qualityOfService(stated.has(HeaderField.QUALITY_OF_SERVICE) ? stated.qualityOfService() : implied)
                .senderInterface(serviceInterface)
                .messageId(id)
                .build()
                .completed();
    }

    private <T> T exchange(Q request, XiHeader header, Result<T> result) {
        ExchangePattern pattern = header.isBestEffort() ? ExchangePattern.InOut : ExchangePattern.InOnly;
        try (SubExchange call = new SubExchange(endpoint.createExchange(pattern))) {
            XiHeaders.set(call.message(), header);
            call.message().setHeader(Exchange.CONTENT_TYPE, "application/xml");
            call.message().setBody(requests.write(request));
            call.keepAsOriginal();
            template.send(endpoint, call.exchange());
            return result.of(call.exchange(), call.failure());
        } catch (Exception e) {
            throw RuntimeCamelException.wrapRuntimeException(e);
        }
    }

    private interface Result<T> {
        T of(Exchange exchange, Optional<Throwable> failure) throws Exception;
    }
}
