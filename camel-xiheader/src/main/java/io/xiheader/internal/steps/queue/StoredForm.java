// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import static io.xiheader.component.XiHeaderConstants.ATTEMPT;
import static io.xiheader.component.XiHeaderConstants.EXCEPTION_QUEUE;
import static io.xiheader.component.XiHeaderConstants.EXPIRES_AT;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.content.Documents;
import io.xiheader.header.Address;
import io.xiheader.header.HeaderField;
import io.xiheader.internal.arrival.InboundHeaders;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.message.DeliveryTimes;
import io.xiheader.internal.message.Ranking;
import io.xiheader.internal.message.XiDocuments;
import io.xiheader.internal.queue.CopyNote;
import io.xiheader.internal.queue.StoredCopy;
import io.xiheader.internal.queue.codec.ValueCodec;
import io.xiheader.internal.steps.routing.Determined;
import io.xiheader.queue.Copy;
import io.xiheader.queue.MessageDetails;
import io.xiheader.routing.Keep;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.xml.transform.Source;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Node;

/** An exchange as the queue stores it, and the way back. What cannot come back as it went in is refused. */
final class StoredForm {
    /** Headers that a copy holds in fields of its own, or that speak of one passage through a route; in lower case. */
    private static final Set<String> NOT_VALUES = notValues();

    private final Message message;
    private final Documents documents;
    private final Map<String, Object> values = new HashMap<>();
    private final DeliveryTimes schedule;

    StoredForm(Exchange exchange, int hop) throws IOException {
        this.message = exchange.getMessage();
        Object body = message.getBody();
        if (body != null && !isStorable(body)) {
            throw new XiException(
                    Prospect.PERMANENT,
                    "A body of type " + body.getClass().getName() + " cannot be stored: marshal it before the queue");
        }
        this.documents = XiDocuments.of(message);
        this.schedule = DeliveryTimes.of(message);
        if (message.getBody() instanceof CharSequence) {
            CopyNote.TEXT_CHARSET.put(values, Bodies.charset(message).name());
        }
        InboundHeaders.travelling(exchange).forEach((name, value) -> {
            if (!NOT_VALUES.contains(name.toLowerCase(Locale.ROOT))) {
                values.put(name, storable(name, value));
            }
        });
        CopyNote.PROPERTIES.put(values, StoredProperties.of(exchange));
        CopyNote.HOP.put(values, hop == 0 ? null : hop);
    }

    void bindTo(String destination) {
        CopyNote.DESTINATION.put(values, destination);
    }

    Documents documents() {
        return documents;
    }

    Copy of(io.xiheader.routing.Copy copy, RuleSet rules) {
        Ranking ranking = Ranking.of(rules.priorityRule(copy.header()), message);
        Map<String, Object> own = new HashMap<>(values);
        if (!copy.reference().isEmpty()) {
            CopyNote.REFERENCE.put(own, copy.reference());
        }
        notePeriod(rules.keep(copy.entry()), own);
        if (!copy.search().isEmpty()) {
            own.put(Copy.SEARCH, copy.search());
        }
        if (copy.header().has(HeaderField.SENDER_PARTY)) {
            Address sender = copy.header().sender();
            String ownName = rules.normalize(sender).toString();
            if (!ownName.equals(sender.toString())) {
                CopyNote.OWN_SENDER.put(own, ownName);
            }
        }
        return new Copy(
                copy.header(),
                copy.receiver(),
                ranking.priority(),
                schedule.delay().isZero() ? null : Instant.now().plus(schedule.delay()),
                schedule.expiry(),
                Objects.toString(message.getHeader(EXCEPTION_QUEUE), "").strip(),
                copy.entry(),
                ranking.rule(),
                own);
    }

    /** Tells the store for how long to keep a copy's documents, if its routing entry says so. */
    static void notePeriod(Keep keep, Map<String, Object> values) {
        Duration period = keep.documents();
        if (period != null) {
            CopyNote.KEEP_DOCUMENTS.put(values, period.toMillis());
        }
    }

    static void restore(StoredCopy stored, Exchange exchange, RuleSet rules) throws IOException {
        restore(stored.copy(), stored.documents(), exchange, rules);
        exchange.getMessage().setHeader(ATTEMPT, stored.attempt());
    }

    static Exchange preview(MessageDetails details, Exchange exchange, RuleSet rules) {
        try {
            restore(details.copy(), Objects.requireNonNullElse(details.documents(), Documents.NONE), exchange, rules);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        exchange.getMessage()
                .setHeader(
                        Exchange.MESSAGE_TIMESTAMP, details.summary().accepted().toEpochMilli());
        return exchange;
    }

    private static void restore(Copy copy, Documents documents, Exchange exchange, RuleSet rules) throws IOException {
        Message message = exchange.getMessage();
        XiHeaders.set(message, copy.header());
        XiDocuments.set(message, documents);
        copy.values().forEach((name, value) -> {
            if (!CopyNote.KEYS.contains(name)) {
                message.setHeader(name, value);
            }
        });
        Optional<String> charset = CopyNote.TEXT_CHARSET.of(copy);
        if (charset.isPresent()) {
            message.setBody(new String(documents.payload().toBytes(), Charset.forName(charset.get())));
        }
        CopyNote.PROPERTIES.of(copy).ifPresent(properties -> StoredProperties.restore(properties, exchange));
        new Ranking(copy.priority(), copy.priorityRule()).putOn(message);
        if (copy.expiresAt() != null) {
            message.setHeader(EXPIRES_AT, copy.expiresAt().toEpochMilli());
        }
        if (!copy.exceptionQueue().isEmpty()) {
            message.setHeader(EXCEPTION_QUEUE, copy.exceptionQueue());
        }
        if (!copy.receiver().isEmpty()) {
            var addressed = new io.xiheader.routing.Copy(
                    copy.header(),
                    copy.receiver(),
                    CopyNote.REFERENCE.of(copy).orElse(""),
                    copy.routingEntry(),
                    copy.search());
            new Determined(rules, copy.header(), List.of(addressed), null).putOn(exchange);
        }
    }

    /** A text comes back as text, and the others as bytes. */
    static boolean isStorable(@Nullable Object body) {
        return body == null
                || body instanceof CharSequence
                || Bodies.isRaw(body)
                || body instanceof Node
                || body instanceof Source;
    }

    private static Object storable(String name, Object value) {
        if (InboundHeaders.isCredential(name)) {
            throw new XiException(
                    Prospect.PERMANENT,
                    "The header " + name + " is a credential, which is never stored: set it after the queue");
        }
        if (!ValueCodec.isStorable(value)) {
            throw new XiException(
                    Prospect.PERMANENT,
                    "The header " + name + " of type " + value.getClass().getName()
                            + " cannot be stored: make it text, or remove it before the queue");
        }
        return value;
    }

    private static Set<String> notValues() {
        Set<String> names = new HashSet<>();
        HeaderField.ALL.forEach(field -> names.add(field.camelHeader()));
        names.addAll(List.of(
                XiHeaderConstants.DYNAMIC_CONFIGURATION,
                XiHeaderConstants.MESSAGE_RECEIVERS,
                XiHeaderConstants.RECEIVERS,
                XiHeaderConstants.PAYLOAD_NAME,
                XiHeaderConstants.PAYLOAD_DESCRIPTION,
                XiHeaderConstants.PAYLOAD_CONTENT_ID,
                XiHeaderConstants.PRIORITY,
                XiHeaderConstants.PRIORITY_RULE,
                XiHeaderConstants.DELAY,
                XiHeaderConstants.ACCEPTED,
                XiHeaderConstants.DUPLICATE,
                XiHeaderConstants.APPLICATION_ACK,
                XiHeaderConstants.APPLICATION_ACK_TEXT,
                EXPIRES_AT,
                EXCEPTION_QUEUE,
                ATTEMPT));
        names.addAll(CopyNote.KEYS);
        return names.stream().map(name -> name.toLowerCase(Locale.ROOT)).collect(Collectors.toUnmodifiableSet());
    }
}
