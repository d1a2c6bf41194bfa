// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import io.xiheader.header.AckKind;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.SentParts;
import io.xiheader.internal.queue.ClaimedNames;
import io.xiheader.internal.queue.Digest;
import io.xiheader.internal.queue.StoredCopy;
import io.xiheader.internal.queue.engine.QueueEngine;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.camel.Message;

/** Keeps the progress of a stored copy's split. Its sender hears of an error at once, and of success after the last part's. */
record StoredParts(StoredCopy stored, QueueEngine queues, Acknowledgments acknowledgments) implements SentParts {
    @Override
    public String version() throws IOException {
        return Digest.of(XiHeader.EMPTY, "", stored.documents()).toString();
    }

    @Override
    public ClaimedNames fileNames() {
        return queues.fileNames(stored.number());
    }

    @Override
    public Map<MessageId, Sent> delivered(MessageId whole) {
        Map<MessageId, Sent> parts = new HashMap<>();
        queues.splitParts().read(stored.number(), whole).forEach((id, digests) -> {
            if (!digests.isEmpty()) {
                String[] two = digests.split(" ", 2);
                parts.put(id, new Sent(two[0], two[1]));
            }
        });
        return parts;
    }

    @Override
    public void begin(MessageId whole, Set<MessageId> open) {
        queues.splitParts().expect(stored.number(), whole, open);
    }

    @Override
    public void sent(MessageId part, Sent sent, Message result) {
        if (Acknowledgments.saysOk(result)) {
            queues.splitParts().report(stored.number(), part, AckKind.APPLICATION);
        } else {
            acknowledgments.raised(stored, result, false).forEach(queues::accept);
        }
        queues.splitParts().delivered(stored.number(), part, sent.version() + " " + sent.digest());
    }

    @Override
    public void end() {
        acknowledgments
                .of(stored.queue(), stored.copy(), AckKind.APPLICATION, "", "")
                .filter(due -> queues.splitParts().areAllProcessed(stored.number()))
                .ifPresent(queues::accept);
    }
}
