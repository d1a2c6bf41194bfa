// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import io.xiheader.content.Part;
import io.xiheader.header.AckKind;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.SentParts;
import io.xiheader.internal.queue.ClaimedNames;
import io.xiheader.internal.queue.Digest;
import io.xiheader.internal.queue.StoredCopy;
import io.xiheader.internal.queue.engine.QueueEngine;
import io.xiheader.internal.queue.store.admin.PartRows;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/** Keeps the progress of a stored copy's split. Its sender hears of an error at once, and of success after the last part's. */
record StoredParts(StoredCopy stored, QueueEngine queues, Acknowledgments acknowledgments) implements SentParts {
    @Override
    public ClaimedNames fileNames() {
        return queues.fileNames(stored.number());
    }

    @Override
    public Earlier earlier(MessageId whole) {
        Map<MessageId, PartRows.State> parts = queues.splitParts().read(stored.number(), whole);
        parts.values().removeIf(state -> state == PartRows.State.OPEN);
        Set<MessageId> mayHaveArrived = new HashSet<>(parts.keySet());
        parts.values().removeIf(state -> state != PartRows.State.DELIVERED);
        return new Earlier(parts.keySet(), mayHaveArrived);
    }

    @Override
    public Optional<Result> kept(MessageId whole) throws IOException {
        List<Part> kept = queues.splitParts().result(stored.number(), whole);
        return kept.isEmpty() ? Optional.empty() : StoredSplit.restore(kept, version());
    }

    @Override
    public void keep(MessageId whole, Result result) throws IOException {
        queues.splitParts().keep(stored.number(), whole, StoredSplit.of(result, version()));
    }

    @Override
    public void begin(MessageId whole, List<MessageId> open) {
        queues.splitParts().expect(stored.number(), whole, open);
    }

    @Override
    public void sent(MessageId part, @Nullable MessageId next, Message result) {
        if (Acknowledgments.saysOk(result)) {
            queues.splitParts().report(stored.number(), part, AckKind.APPLICATION);
        } else {
            acknowledgments.raised(stored, result, false).forEach(queues::accept);
        }
        queues.splitParts().delivered(stored.number(), part, next);
    }

    @Override
    public void notSent(MessageId part) {
        queues.splitParts().notSent(stored.number(), part);
    }

    @Override
    public void end() {
        acknowledgments
                .of(stored.queue(), stored.copy(), AckKind.APPLICATION, "", "")
                .filter(due -> queues.splitParts().areAllProcessed(stored.number()))
                .ifPresent(queues::accept);
    }

    /** A text that only an operator's edit of the copy changes. */
    private String version() throws IOException {
        return Digest.of(XiHeader.EMPTY, "", stored.documents()).toString();
    }
}
