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
import io.xiheader.internal.arrival.Arrival;
import io.xiheader.internal.arrival.InboundHeaders;
import io.xiheader.internal.arrival.Send;
import io.xiheader.internal.engine.Records;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.message.DeliveryTimes;
import io.xiheader.internal.message.Ranking;
import io.xiheader.internal.message.XiDocuments;
import io.xiheader.internal.queue.StoredCopy;
import io.xiheader.internal.queue.Submission;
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
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import javax.xml.transform.Source;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Node;

/** An exchange as the queue stores it, and the way back. What cannot come back as it went in is refused. */
final class StoredForm {
    // These keys are part of the store's format.
    private static final String REFERENCE = "CamelXiReference";
    private static final String TEXT_CHARSET = "CamelXiTextCharset";

    private static final String HOP = "CamelXiHop";
    private static final String DESTINATION = "CamelXiDestination";
    private static final String OWN_SENDER = StoredCopy.OWN_SENDER;
    private static final String FORMAT_1_PASSAGES = "CamelXiPassages";

    /** Headers that a copy holds in fields of its own, or that speak of one passage through a route. */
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
            values.put(TEXT_CHARSET, Bodies.charset(message).name());
        }
        InboundHeaders.travelling(exchange).forEach((name, value) -> {
            if (!NOT_VALUES.contains(name)) {
                values.put(name, storable(name, value));
            }
        });
        byte[] properties = StoredProperties.of(exchange);
        if (properties != null) {
            values.put(StoredProperties.KEY, properties);
        }
        if (hop > 0) {
            values.put(HOP, hop);
        }
    }

    /** An attempt at this copy. */
    static Arrival arrivalOf(StoredCopy stored) {
        return Arrival.outOf(
                stored.queue(), stored.attempt(), stored.copy().values().get(HOP) instanceof Integer hop ? hop : 0);
    }

    /** Where a copy goes without passing its queue's route, as {@link Send} names it; empty for an ordinary one. */
    static Optional<String> destinationOf(Copy copy) {
        return Optional.ofNullable((String) copy.values().get(DESTINATION));
    }

    void bindTo(String destination) {
        values.put(DESTINATION, destination);
    }

    Documents documents() {
        return documents;
    }

    Copy of(io.xiheader.routing.Copy copy, RuleSet rules) {
        Ranking ranking = Ranking.of(rules.priorityRule(copy.header()), message);
        Map<String, Object> own = new HashMap<>(values);
        if (!copy.reference().isEmpty()) {
            own.put(REFERENCE, copy.reference());
        }
        notePeriod(rules.keep(copy.entry()), own);
        if (!copy.search().isEmpty()) {
            own.put(Copy.SEARCH, copy.search());
        }
        if (copy.header().has(HeaderField.SENDER_PARTY)) {
            Address sender = copy.header().sender();
            String ownName = rules.normalize(sender).toString();
            if (!ownName.equals(sender.toString())) {
                own.put(OWN_SENDER, ownName);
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
            values.put(Submission.KEEP_DOCUMENTS, period.toMillis());
        }
    }

    /** What a copy remembers of its determination; empty if it had none. */
    static String reference(Copy copy) {
        return Objects.toString(copy.values().get(REFERENCE), "");
    }

    /** The values of a copy that goes to another receiver, whom its mappings do not suit. */
    static Map<String, Object> withoutMappings(Copy copy) {
        Map<String, Object> values = new HashMap<>(copy.values());
        values.remove(REFERENCE);
        return values;
    }

    static void restore(StoredCopy stored, Exchange exchange, RuleSet rules) throws IOException {
        restore(stored.copy(), stored.documents(), exchange, rules);
        exchange.getMessage().setHeader(ATTEMPT, stored.attempt());
        if (rules.keep(stored.copy().routingEntry()).sent()) {
            exchange.setProperty(Records.KEEP_SENT, stored);
        }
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
        XiDocuments.set(message, documents);
        message.getHeaders().putAll(copy.values());
        if (message.removeHeader(TEXT_CHARSET) instanceof String charset) {
            message.setBody(new String(documents.payload().toBytes(), Charset.forName(charset)));
        }
        if (copy.values().get(StoredProperties.KEY) instanceof byte[] properties) {
            message.removeHeader(StoredProperties.KEY);
            StoredProperties.restore(properties, exchange);
        }
        List.of(HOP, DESTINATION, Submission.KEEP_DOCUMENTS, Copy.SEARCH, OWN_SENDER, FORMAT_1_PASSAGES)
                .forEach(message::removeHeader);
        String reference = Objects.toString(message.removeHeader(REFERENCE), "");
        XiHeaders.set(message, copy.header());
        new Ranking(copy.priority(), copy.priorityRule()).putOn(message);
        if (copy.expiresAt() != null) {
            message.setHeader(EXPIRES_AT, copy.expiresAt().toEpochMilli());
        }
        if (!copy.exceptionQueue().isEmpty()) {
            message.setHeader(EXCEPTION_QUEUE, copy.exceptionQueue());
        }
        if (!copy.receiver().isEmpty()) {
            var addressed = new io.xiheader.routing.Copy(
                    copy.header(), copy.receiver(), reference, copy.routingEntry(), copy.search());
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
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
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
                HOP,
                DESTINATION,
                Submission.KEEP_DOCUMENTS,
                Copy.SEARCH,
                OWN_SENDER,
                StoredProperties.KEY,
                EXPIRES_AT,
                EXCEPTION_QUEUE,
                ATTEMPT));
        return names;
    }
}
