// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console.monitor;

import io.xiheader.header.Priority;
import io.xiheader.internal.console.backend.ConsoleBackend;
import io.xiheader.internal.console.backend.StatisticsHistory;
import io.xiheader.internal.console.http.ApiException;
import io.xiheader.internal.console.http.ApiRequest;
import io.xiheader.internal.console.login.ConsoleUser;
import io.xiheader.internal.support.ErrorTexts;
import io.xiheader.queue.QueueOperator;
import io.xiheader.queue.QueueStatistics;
import io.xiheader.routing.Receiver;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The state of the store now, and of late. */
public final class QueueOverview {
    private final ConsoleBackend backend;
    private final StatisticsHistory history;

    record State(
            Instant time,
            @Nullable String storeProblem,
            boolean rulesRefused,
            boolean rulesWaiting,
            List<String> receivers,
            List<Figures> figures,
            List<Blocked> blockedSequences,
            long blockedSequenceCount,
            List<ConsoleBackend.Node> nodes,
            List<QueueStatistics.FailingReceiver> failingReceivers,
            List<QueueStatistics.Pause> pauses) {}

    record Figures(
            String queue,
            String receiver,
            Priority priority,
            long backlog,
            @Nullable Instant oldest,
            long failed,
            long expired,
            long conflicts,
            long accepted,
            long delivered) {}

    record Blocked(String queueId, long held, MessageViews.Line head) {}

    public QueueOverview(ConsoleBackend backend, StatisticsHistory history) {
        this.backend = backend;
        this.history = history;
    }

    public State now(ConsoleUser user) {
        QueueOperator operator = backend.operator();
        QueueStatistics statistics = operator.statistics();
        return new State(
                Instant.now(),
                operator.problem().map(ErrorTexts::masked).map(user::visible).orElse(null),
                backend.component().rulesSource().problem().isPresent(),
                backend.component().rulesSource().isWaiting(),
                backend.rules().receivers().stream()
                        .map(Receiver::name)
                        .distinct()
                        .toList(),
                statistics.figures().stream().map(QueueOverview::figures).toList(),
                statistics.blockedSequences().stream()
                        .map(blocked ->
                                new Blocked(blocked.queueId(), blocked.held(), MessageViews.line(blocked.head(), user)))
                        .toList(),
                statistics.blockedSequenceCount(),
                backend.nodes(),
                statistics.failingReceivers().stream()
                        .map(each -> new QueueStatistics.FailingReceiver(
                                each.queue(),
                                each.receiver(),
                                each.since(),
                                each.lastAttempt(),
                                user.visible(each.error())))
                        .toList(),
                statistics.pauses());
    }

    public StatisticsHistory.Charts history(ApiRequest request) {
        Map<String, String> query = request.query(List.of("by", "receiver"));
        String by = query.getOrDefault("by", "priority");
        if (by.equals("priority")) {
            return history.byPriority(query.get("receiver"));
        }
        if (by.equals("receiver") && !query.containsKey("receiver")) {
            return history.byReceiver();
        }
        throw ApiException.badRequest("Expected by=receiver, or by=priority with or without a receiver");
    }

    private static Figures figures(QueueStatistics.Figures stored) {
        return new Figures(
                stored.queue(),
                stored.receiver(),
                stored.priority(),
                stored.depth(),
                stored.oldest(),
                stored.failed(),
                stored.expired(),
                stored.conflicts(),
                stored.totals().accepted(),
                stored.totals().delivered());
    }
}
