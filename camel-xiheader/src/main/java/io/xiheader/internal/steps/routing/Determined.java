// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.routing;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.Address;
import io.xiheader.header.HeaderField;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.routing.Copy;
import io.xiheader.routing.RoutingException;
import io.xiheader.rules.RuleSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/**
 * What receiver determination decided for an exchange. The later steps use the same rules, so that a reload never
 * mixes two versions in one message.
 *
 * @param basis the header that the decision was made on
 * @param refusal why the rules refuse a message that the store knows. The queue accepts it as a repeat; any other step
 *     fails with this.
 */
public record Determined(
        RuleSet rules,
        XiHeader basis,
        List<Copy> copies,
        @Nullable XiException refusal) {
    private static final String PROPERTY = "CamelXiDetermined";

    /** The decision on this exchange; none if the route has neither determined receivers nor named some. */
    public static Optional<Determined> of(Exchange exchange, XiEngine engine) {
        if (exchange.getMessage().getHeader(XiHeaderConstants.RECEIVERS) == null) {
            return Optional.empty();
        }
        return Optional.of(
                exchange.getProperty(PROPERTY) instanceof Determined determined
                        ? determined
                        : new Determined(engine.rules(), XiHeader.EMPTY, List.of(), null));
    }

    public void putOn(Exchange exchange) {
        exchange.setProperty(PROPERTY, this);
        exchange.getMessage().setHeader(XiHeaderConstants.RECEIVERS, names());
    }

    /**
     * The copies of the message as it is now: a route may have changed header fields, or the list of receivers. None if
     * a rule ignores the message.
     */
    public List<Copy> copies(Exchange exchange, XiHeader now) {
        if (refusal != null) {
            throw refusal;
        }
        Object listed = exchange.getMessage().getHeader(XiHeaderConstants.RECEIVERS);
        List<Copy> current = new ArrayList<>();
        copies.forEach(copy -> current.add(updated(copy, now)));
        if (names().equals(listed) && basis.has(HeaderField.MESSAGE_ID)) {
            return current;
        }
        List<String> wanted =
                XiHeaders.addresses(listed).stream().map(Address::toString).toList();
        if (wanted.isEmpty()) {
            throw new XiException(Prospect.PERMANENT, "The route has left the message without a receiver");
        }
        current.removeIf(copy -> !wanted.contains(copy.receiver()));
        try {
            wanted.stream()
                    .filter(name -> !names().contains(name))
                    .forEach(name -> current.add(rules.copyFor(now, name, wanted.size() == 1)));
        } catch (RoutingException e) {
            throw refusalOf(e);
        }
        if (now.isBestEffort() && current.size() > 1) {
            throw new XiException(Prospect.PERMANENT, "A synchronous call needs exactly one receiver, not " + wanted);
        }
        return current;
    }

    /** The header with the receivers that the route has chosen in place of the rules', as if the message named them. */
    public XiHeader withRoutesReceivers(Exchange exchange, XiHeader header) {
        Object listed = exchange.getMessage().getHeader(XiHeaderConstants.RECEIVERS);
        return names().equals(listed)
                ? header
                : header.toBuilder().receivers(XiHeaders.addresses(listed)).build();
    }

    /** The rules' refusal as a step's failure. Only a look-up that failed can pass without somebody mending a thing. */
    public static XiException refusalOf(RoutingException e) {
        Prospect prospect = e.kind() == RoutingException.Kind.LOOKUP_FAILED ? Prospect.RETRY : Prospect.PERMANENT;
        return new XiException(prospect, String.valueOf(e.getMessage()), e);
    }

    private List<String> names() {
        return copies.stream().map(Copy::receiver).distinct().toList();
    }

    /** The copy with the fields that the route has set since; its address stays its own. */
    private Copy updated(Copy copy, XiHeader now) {
        XiHeader.Builder header = copy.header().toBuilder().dynamicConfiguration(now.dynamicConfiguration());
        for (HeaderField field : HeaderField.ALL) {
            if (!now.get(field).equals(basis.get(field))) {
                header.set(field, now.has(field) ? now.get(field) : null);
            }
        }
        if (!now.get(HeaderField.MESSAGE_ID).equals(basis.get(HeaderField.MESSAGE_ID))) {
            header.originalMessageId(now.originalMessageId());
            if (!copy.header().messageId().equals(basis.messageId())) {
                String own = copy.header().messageId().normalized();
                header.messageId(MessageId.derivedFrom(now.messageId().normalized(), own));
            }
        }
        if (copies.size() > 1) {
            header.receiver(copy.header().receiver());
        }
        return new Copy(header.build(), copy.receiver(), copy.reference(), copy.entry(), copy.search());
    }
}
