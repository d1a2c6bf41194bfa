// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console.backend;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.internal.console.http.ApiException;
import io.xiheader.internal.console.login.ConsoleUser;
import io.xiheader.queue.QueueException;
import io.xiheader.queue.QueueOperator;
import io.xiheader.rules.RuleSet;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The component, as the console uses it. Its store may be absent, or away for a while. */
public record ConsoleBackend(XiHeaderComponent component) {
    private static final Logger LOG = LoggerFactory.getLogger(ConsoleBackend.class);
    private static final Logger AUDIT = LoggerFactory.getLogger("io.xiheader.console.audit");

    /** A running engine, and whether it has the same rules as this one. */
    public record Node(String name, boolean current, Instant lastSeen) {}

    /** None while the store is away. */
    public List<Node> nodes() {
        String own = rules().fingerprint();
        return ifAvailable(QueueOperator::nodes).orElse(List.of()).stream()
                .map(node -> new Node(node.name(), node.rules().equals(own), node.lastSeen()))
                .toList();
    }

    public RuleSet rules() {
        return component.rulesSource().current();
    }

    public QueueOperator operator() {
        return component
                .operator()
                .orElseThrow(() -> new ApiException(
                        503,
                        "no-store",
                        "No route of this application uses xiheader:queue, so no messages are stored"));
    }

    /** For what works without a store too. */
    public <T> Optional<T> ifAvailable(Function<QueueOperator, T> question) {
        try {
            return component.operator().map(question);
        } catch (QueueException e) {
            LOG.debug("The store cannot be asked", e);
            return Optional.empty();
        }
    }

    public void sample(StatisticsHistory history) {
        Instant asked = Instant.now();
        ifAvailable(QueueOperator::statistics).ifPresent(now -> history.add(asked, Instant.now(), now.figures()));
    }

    /** The application's log gets every change too, since the store keeps only the latest and may be away. */
    public void audit(ConsoleUser user, String action, String detail) {
        AUDIT.info("{}: {} {}", user.name(), action, detail.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " "));
    }
}
