// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.routing;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.Arrival;
import io.xiheader.internal.arrival.Authority;
import io.xiheader.internal.arrival.Outcome;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.memory.MemoryBudgetException;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.message.XiMessages;
import io.xiheader.routing.Copy;
import io.xiheader.routing.RoutingException;
import io.xiheader.rules.RuleSet;
import java.util.List;
import java.util.function.Predicate;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;

/** Receiver determination: notes on the exchange who gets the message, and sends nothing. */
public final class DetermineStep implements Processor {
    private final XiEngine engine;
    private final Predicate<XiHeader> isStored;

    /** The predicate says whether a queue has accepted a message before. */
    public DetermineStep(XiEngine engine, Predicate<XiHeader> isStored) {
        this.engine = engine;
        this.isStored = isStored;
    }

    @Override
    public void process(Exchange exchange) {
        Message message = exchange.getMessage();
        XiHeader header = Arrival.complete(message);
        RuleSet rules = engine.rules();
        String login = Authority.login(message.getHeaders());
        List<Copy> copies = List.of();
        if (header.messageClass().isAcknowledgment()) {
            engine.acknowledged(XiMessages.envelope(message, header), login);
        } else {
            try {
                engine.schemas().validate(rules, header, Bodies.asXml(message));
                ReceiverLookup lookup =
                        new ReceiverLookup(header, engine::template, call -> call.copyFrom(exchange, true));
                copies = rules.determine(header, Bodies.asXml(message), lookup, login);
                if (!lookup.attributes().equals(header.dynamicConfiguration())) {
                    header = header.toBuilder()
                            .dynamicConfiguration(lookup.attributes())
                            .build();
                    XiHeaders.set(message, header);
                }
            } catch (RoutingException e) {
                XiException refusal = Determined.refusalOf(e);
                boolean fromQueue = message.getHeader(XiHeaderConstants.ATTEMPT) != null;
                if (header.isBestEffort() || fromQueue || !isStored.test(header)) {
                    throw refusal;
                }
                new Determined(rules, header, List.of(), refusal).putOn(exchange);
                Outcome.refusedUnlessRepeat(exchange, refusal);
                return;
            } catch (MemoryBudgetException e) {
                throw new XiException(
                        XiException.Prospect.RETRY, "The message cannot be routed just now: " + e.getMessage(), e);
            }
        }
        new Determined(rules, header, copies, null).putOn(exchange);
        if (copies.isEmpty()) {
            if (!header.messageClass().isAcknowledgment()) {
                engine.records().ignored(header);
            }
            Outcome.secured(exchange);
        }
    }
}
