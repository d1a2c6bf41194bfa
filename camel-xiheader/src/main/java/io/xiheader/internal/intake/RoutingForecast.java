// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.intake;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.content.Content;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.engine.Engines;
import io.xiheader.internal.memory.MemoryBudgetException;
import io.xiheader.internal.message.TextDocuments;
import io.xiheader.internal.steps.routing.ReceiverLookup;
import io.xiheader.routing.RoutingException;
import io.xiheader.rules.RuleSet;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/**
 * Asks the rules about one of a document's several messages, before any of them is taken.
 *
 * @param exchange the one that holds the whole document
 * @param callsEndpoints whether extended determinations are called
 */
public record RoutingForecast(RuleSet rules, Exchange exchange, boolean callsEndpoints) {
    public RoutingForecast(RuleSet rules, Exchange exchange) {
        this(rules, exchange, true);
    }

    /**
     * Null if the rules would take the message, or if only an endpoint that is not called could tell.
     *
     * @throws XiException a temporary one, if an extended determination fails
     */
    @Nullable
    RoutingException refusal(XiHeader header, Content document) {
        try {
            Engines.of(exchange.getContext()).schemas().validate(rules, header, document);
            if (!callsEndpoints) {
                rules.determine(header, document);
            } else {
                rules.determine(header, document, lookup(exchange, header, document));
            }
            return null;
        } catch (RoutingException e) {
            if (e.kind() != RoutingException.Kind.LOOKUP_FAILED) {
                return e;
            }
            if (!callsEndpoints) {
                return null;
            }
            throw new XiException(Prospect.RETRY, String.valueOf(e.getMessage()), e);
        } catch (MemoryBudgetException e) {
            throw new XiException(Prospect.RETRY, "The message cannot be routed just now: " + e.getMessage(), e);
        }
    }

    private static ReceiverLookup lookup(Exchange whole, XiHeader header, Content document) {
        return new ReceiverLookup(header, () -> Engines.of(whole.getContext()).template(), call -> {
            call.copyFrom(whole, true);
            TextDocuments.setXml(call.message(), document);
            XiHeaders.set(call.message(), header);
        });
    }
}
