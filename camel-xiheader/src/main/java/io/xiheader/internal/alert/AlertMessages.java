// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageId;
import io.xiheader.header.Priority;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.DeliveryResult.Kind;
import io.xiheader.internal.queue.StoredCopy;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.store.outbox.EventOutbox;
import io.xiheader.internal.steps.delivery.Outlets;
import io.xiheader.internal.support.ErrorTexts;
import io.xiheader.internal.support.FailureKinds;
import io.xiheader.internal.text.Sha256;
import io.xiheader.queue.Copy;
import io.xiheader.routing.AlertRule;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePattern;
import org.apache.camel.Message;
import org.apache.camel.util.json.JsonObject;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An alert as a message of the queue: the way in, and the way out to its endpoint. */
final class AlertMessages {
    private static final Logger LOG = LoggerFactory.getLogger(AlertMessages.class);
    private static final String JSON = "application/json";
    private static final String SENDER = "xiheader";

    // These keys are part of the store's format. The endpoint itself is not stored, since it may hold a password.
    private static final String RULE = "CamelXiAlertRule";
    private static final String ENDPOINT = "CamelXiAlertEndpoint";

    private AlertMessages() {}

    static Submission of(JsonObject alert, int place, AlertRule rule) {
        MessageId id = MessageId.random();
        alert.put("alert", id.toString());
        String receiver = "alerts-" + (place + 1);
        XiHeader header = XiHeader.builder()
                .messageId(id)
                .sender(Address.ofService(SENDER))
                .receiver(Address.ofService(receiver))
                .senderInterface(new InterfaceName(alert.getString("event"), "urn:xiheader:alerts"))
                .build()
                .completed();
        Copy copy = Copy.of(header, receiver, Priority.NORMAL).withValues(Map.of(RULE, place, ENDPOINT, digest(rule)));
        Part text = Part.of(Part.MAIN_DOCUMENT, JSON, Content.of((alert.toJson() + "\n").getBytes(UTF_8)));
        return new Submission(EventOutbox.ALERT_QUEUE, SENDER, id, List.of(copy), Documents.of(text));
    }

    static DeliveryResult deliver(XiEngine engine, StoredCopy stored) {
        Optional<AlertRule> rule = ruleOf(stored.copy(), engine.rules().alerts());
        if (rule.isEmpty()) {
            return DeliveryResult.of(Kind.PERMANENT, "The rules no longer have the endpoint of this alert");
        }
        try {
            send(engine, engine.camelContext().getEndpoint(rule.get().endpoint()), stored);
            return DeliveryResult.DELIVERED;
        } catch (Exception e) {
            LOG.warn(
                    "Attempt {} at alert {} failed: {}",
                    stored.attempt(),
                    stored.copy().header().messageId(),
                    ErrorTexts.of(e));
            return DeliveryResult.of(Kind.UNKNOWN, FailureKinds.forStore(e));
        }
    }

    private static void send(XiEngine engine, Endpoint endpoint, StoredCopy stored) throws Exception {
        XiHeader header = stored.copy().header();
        Exchange exchange = endpoint.createExchange(ExchangePattern.InOnly);
        exchange.setProperty(Exchange.CHARSET_NAME, UTF_8.name());
        Message message = exchange.getMessage();
        message.setHeader(Exchange.CONTENT_TYPE, JSON + "; charset=utf-8");
        message.setHeader(Exchange.FILE_NAME, header.messageId() + ".json");
        message.setBody(new String(stored.documents().payload().toBytes(), UTF_8));
        if (endpoint.getEndpointUri().startsWith("file:")) {
            XiHeaders.set(message, header);
            Outlets.toFolder(endpoint, engine.template()).send(exchange);
        } else {
            engine.template().send(endpoint, exchange);
        }
        if (exchange.getException() != null) {
            throw exchange.getException();
        }
    }

    /** The rule with the alert's endpoint. If none has it any more, it was corrected: then the rule in its place. */
    private static Optional<AlertRule> ruleOf(Copy alert, List<AlertRule> rules) {
        return rules.stream()
                .filter(rule -> digest(rule).equals(alert.values().get(ENDPOINT)))
                .findFirst()
                .or(() -> alert.values().get(RULE) instanceof Integer place && place < rules.size()
                        ? Optional.of(rules.get(place))
                        : Optional.empty());
    }

    private static String digest(AlertRule rule) {
        return Sha256.hex(rule.endpoint().getBytes(UTF_8), 4);
    }
}
