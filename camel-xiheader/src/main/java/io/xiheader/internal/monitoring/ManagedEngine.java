// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.monitoring;

import io.xiheader.header.MessageId;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.support.ErrorTexts;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.QueueOperator;
import io.xiheader.queue.QueueStatistics;
import io.xiheader.queue.QueueStatistics.Figures;
import io.xiheader.queue.Status;
import java.util.List;
import java.util.function.ToLongFunction;
import org.apache.camel.StaticService;
import org.apache.camel.api.management.ManagedAttribute;
import org.apache.camel.api.management.ManagedOperation;
import org.apache.camel.api.management.ManagedResource;
import org.apache.camel.support.service.ServiceSupport;

/** A component's figures and an operator's actions, in JMX. */
@ManagedResource(description = "The rules and the queues of the xiheader component")
public final class ManagedEngine extends ServiceSupport implements StaticService {
    private static final String USER = "JMX";

    private final XiEngine engine;

    ManagedEngine(XiEngine engine) {
        this.engine = engine;
    }

    @ManagedAttribute(description = "A digest of the rules in force; equal on nodes that have the same rules")
    public String getRulesFingerprint() {
        return engine.rulesSource().current().fingerprint();
    }

    @ManagedAttribute(description = "Why the rules file is not in force; empty if it is")
    public String getRulesProblem() {
        return engine.rulesSource().problem().map(ErrorTexts::of).orElse("");
    }

    @ManagedAttribute(description = "Whether a changed rules file waits because it may be half written")
    public boolean isRulesWaiting() {
        return engine.rulesSource().isWaiting();
    }

    @ManagedAttribute(description = "The messages that wait for delivery")
    public long getDepth() {
        return sum(Figures::depth);
    }

    @ManagedAttribute(description = "The messages that are kept as failed or expired")
    public long getFailed() {
        return sum(figures -> figures.failed() + figures.expired());
    }

    @ManagedAttribute(
            description = "The messages that came under a known id with other content, and wait for a decision")
    public long getConflicts() {
        return sum(Figures::conflicts);
    }

    @ManagedAttribute(description = "The messages delivered since the store was made")
    public long getDelivered() {
        return sum(figures -> figures.totals().delivered());
    }

    @ManagedAttribute(description = "The receivers that are paused")
    public String[] getPausedReceivers() {
        return engine.operator().stream()
                .flatMap(operator -> operator.statistics().pauses().stream())
                .map(QueueStatistics.Pause::receiver)
                .toArray(String[]::new);
    }

    @ManagedOperation(description = "Takes the rules file as it is now")
    public void reloadRules() {
        engine.rulesSource().reloadNow();
    }

    @ManagedOperation(description = "Holds back a receiver's messages")
    public boolean pauseReceiver(String receiver) {
        return operator().pause(receiver, USER);
    }

    @ManagedOperation(description = "Lets a paused receiver's messages go")
    public boolean resumeReceiver(String receiver) {
        return operator().resume(receiver, USER);
    }

    @ManagedOperation(description = "Tries the failed copies of a message again, and says how many there were")
    public long restartMessage(String messageId) {
        return operator().restart(byId(messageId), USER);
    }

    @ManagedOperation(description = "Delivers the conflicts that came under this id, and says how many there were")
    public long restartConflicts(String messageId) {
        return operator()
                .restart(
                        MessageFilter.builder()
                                .id(MessageId.parse(messageId))
                                .statuses(Status.CONFLICT)
                                .build(),
                        USER);
    }

    @ManagedOperation(description = "Gives up the undelivered copies of a message, and says how many there were")
    public long cancelMessage(String messageId) {
        return operator().cancel(byId(messageId), USER);
    }

    private long sum(ToLongFunction<Figures> figure) {
        return engine.operator().map(operator -> operator.statistics().figures()).orElse(List.of()).stream()
                .mapToLong(figure)
                .sum();
    }

    private QueueOperator operator() {
        return engine.operator().orElseThrow(() -> new IllegalStateException("No xiheader:queue is running"));
    }

    private static MessageFilter byId(String id) {
        return MessageFilter.builder().id(MessageId.parse(id)).build();
    }
}
