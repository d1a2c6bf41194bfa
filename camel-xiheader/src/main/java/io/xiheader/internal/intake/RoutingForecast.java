// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.intake;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.content.Content;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.memory.MemoryBudgetException;
import io.xiheader.routing.RoutingException;
import io.xiheader.rules.RuleSet;
import org.jspecify.annotations.Nullable;

/** Asks the rules about one of a document's several messages, before any of them is taken. */
final class RoutingForecast {
    private RoutingForecast() {}

    /** Null if the rules would take the message, or if only an endpoint could tell. */
    static @Nullable RoutingException refusal(RuleSet rules, XiHeader header, Content document) {
        try {
            rules.determine(header, document); // calls no endpoint: that would fail the lookup
            return null;
        } catch (RoutingException e) {
            return e.kind() == RoutingException.Kind.LOOKUP_FAILED ? null : e;
        } catch (MemoryBudgetException e) {
            throw new XiException(Prospect.RETRY, "The message cannot be routed just now: " + e.getMessage(), e);
        }
    }
}
