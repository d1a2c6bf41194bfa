// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.arrival;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.message.ExchangeSpool;
import io.xiheader.internal.message.XiDocuments;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.Message;
import org.apache.camel.StreamCache;
import org.apache.camel.spi.UnitOfWork;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.UnitOfWorkHelper;
import org.jspecify.annotations.Nullable;

/**
 * An exchange that one of our steps runs on its own. It has its own {@link Outcome}, and its temporary files stay until
 * it is closed.
 */
public final class SubExchange implements AutoCloseable {
    private final Exchange exchange;
    private final UnitOfWork work;
    private Outcome outcome;

    public SubExchange(Exchange exchange) {
        this(exchange, Arrival.fresh());
    }

    public SubExchange(Exchange exchange, Arrival arrival) {
        this.exchange = exchange;
        this.outcome = arrival.follow(exchange);
        UnitOfWork pooled = exchange.getUnitOfWork();
        this.work = pooled == null
                ? PluginHelper.getUnitOfWorkFactory(exchange.getContext()).createUnitOfWork(exchange)
                : pooled;
        exchange.getExchangeExtension().setUnitOfWork(work);
    }

    public Exchange exchange() {
        return exchange;
    }

    public Message message() {
        return exchange.getMessage();
    }

    /** Why the message was not accepted where it was sent; empty if it was. */
    public Optional<Throwable> failure() {
        return outcome.failure(exchange);
    }

    /** Forgets the failures so far. */
    public void forgive() {
        exchange.setException(null);
        exchange.removeProperty(ExchangePropertyKey.EXCEPTION_CAUGHT);
        exchange.getExchangeExtension().setErrorHandlerHandled(null);
        exchange.getExchangeExtension().setRedeliveryExhausted(false);
        exchange.getExchangeExtension().setFailureHandled(false);
        outcome = Arrival.of(exchange).follow(exchange);
    }

    /**
     * Fills this exchange with a copy of the parent's message that shares nothing with it, and has none of the headers that
     * the inbound transport left.
     *
     * @param alone whether there are no other copies, so that a body that cannot be copied may be passed as it is
     */
    public void copyFrom(Exchange parent, boolean alone) throws IOException {
        Message from = parent.getMessage();
        Object body = from.getBody();
        if (!Bodies.isRaw(body) && (alone || isPlain(body))) {
            message().setBody(deepCopy(body));
        } else {
            Bodies.set(message(), Bodies.of(from));
        }
        InboundHeaders.travelling(parent).forEach((name, value) -> message().setHeader(name, deepCopy(value)));
        message().removeHeader(XiHeaderConstants.ACCEPTED);
        XiDocuments.setAttachments(message(), XiDocuments.attachments(from));
        parent.getProperties().forEach((name, value) -> {
            if (!name.startsWith("Camel")) {
                exchange.setProperty(name, value);
            }
        });
        if (parent.hasVariables()) {
            exchange.getVariables().putAll(parent.getVariables());
        }
        // A receiver such as seda: reads the parent's files after the parent is done.
        ExchangeSpool.of(parent).keepFor(exchange);
        keepAsOriginal();
    }

    /** Has {@code useOriginalMessage} go back to the message as it is now. Camel took its copy while that was empty. */
    public void keepAsOriginal() {
        Message original = exchange.getContext().isAllowUseOriginalMessage() ? work.getOriginalInMessage() : null;
        if (original != null) {
            original.copyFrom(message());
        }
    }

    /** Makes this exchange's message the parent's, with documents that outlive this exchange. */
    public void answer(Exchange parent) throws IOException {
        Message to = parent.getMessage();
        Object body = message().getBody();
        Spool spool = Bodies.spool(parent);
        List<Part> attachments = new ArrayList<>();
        for (Part part : XiDocuments.attachments(message())) {
            attachments.add(part.withContent(keep(part.content(), spool)));
        }
        to.getHeaders().keySet().stream().filter(XiHeaders::isOurs).toList().forEach(to::removeHeader);
        XiDocuments.set(to, new Documents(null, attachments));
        if (body instanceof InputStream || body instanceof StreamCache) {
            Bodies.set(to, keep(Bodies.of(message()), spool));
        } else {
            to.setBody(body);
        }
        message().getHeaders().forEach((name, value) -> {
            if (!InboundHeaders.isCredential(name) && !name.equalsIgnoreCase(XiHeaderConstants.ACCEPTED)) {
                to.setHeader(name, value);
            }
        });
    }

    @Override
    public void close() {
        UnitOfWorkHelper.doneUow(work, exchange);
    }

    private static Content keep(Content content, Spool spool) throws IOException {
        try (InputStream in = content.open()) {
            return spool.add(in);
        }
    }

    private static boolean isPlain(@Nullable Object body) {
        return body == null
                || body instanceof String
                || body instanceof Number
                || body instanceof Boolean
                || body instanceof List
                || body instanceof Map;
    }

    @SuppressWarnings("JavaUtilDate") // a route may use one
    private static @Nullable Object deepCopy(@Nullable Object value) {
        if (value instanceof byte[] bytes) {
            return bytes.clone();
        }
        if (value instanceof Date date) {
            return date.clone();
        }
        if (value instanceof List<?> list) {
            List<@Nullable Object> copy = new ArrayList<>();
            list.forEach(item -> copy.add(deepCopy(item)));
            return copy;
        }
        if (value instanceof Map<?, ?> map) {
            Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
            map.forEach((key, item) -> copy.put(key, deepCopy(item)));
            return copy;
        }
        return value;
    }
}
