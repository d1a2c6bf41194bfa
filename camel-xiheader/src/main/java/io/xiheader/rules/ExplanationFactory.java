// SPDX-License-Identifier: Apache-2.0
package io.xiheader.rules;

import io.xiheader.content.Content;
import io.xiheader.header.Address;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.routing.Router;
import io.xiheader.internal.routing.SenderIndex;
import io.xiheader.priority.Prioritizer;
import io.xiheader.priority.PriorityRule;
import io.xiheader.routing.Copy;
import io.xiheader.routing.Delivery;
import io.xiheader.routing.RoutingException;
import io.xiheader.routing.RoutingTrace;
import io.xiheader.routing.Sender;
import java.util.List;
import java.util.function.Function;

/** Determines a message, and notes the reasons. */
record ExplanationFactory(Router router, SenderIndex senders, Prioritizer priorities) {
    private static final RoutingTrace.Step ONE_LOGIN = new RoutingTrace.Step(
            "the server has one login; with several logins, only a bound sender may name its own receivers",
            RoutingTrace.Outcome.OPEN,
            null,
            List.of());

    Explanation of(XiHeader header, Content payload, Function<String, byte[]> endpoints) {
        XiHeader complete = header.completed();
        RoutingTrace trace = router.trace(complete, payload);
        Address sender = complete.sender();
        try {
            List<Copy> copies = router.determine(complete, payload, endpoints, senders.seemsTrusted(sender));
            boolean dependsOnServer = trace.entries().isEmpty()
                    && !senders.hasSource(sender)
                    && senders.stated(sender, Sender::login).stream()
                            .noneMatch(login -> senders.isTrusted(sender, login));
            return new Explanation(
                    dependsOnServer ? new RoutingTrace(trace.message(), List.of(), List.of(ONE_LOGIN)) : trace,
                    copies.stream().map(copy -> prioritized(copy, payload)).toList(),
                    null);
        } catch (RoutingException refused) {
            return new Explanation(trace, List.of(), refused);
        }
    }

    private Explanation.Prioritized prioritized(Copy copy, Content payload) {
        List<PriorityRule> matching = priorities.all(copy.header()::get);
        Delivery delivery = router.delivery(copy.receiver(), copy.reference(), copy.header(), payload);
        return new Explanation.Prioritized(
                copy,
                matching.isEmpty() ? null : matching.get(0),
                matching.stream().skip(1).toList(),
                !delivery.mappings().isEmpty());
    }
}
