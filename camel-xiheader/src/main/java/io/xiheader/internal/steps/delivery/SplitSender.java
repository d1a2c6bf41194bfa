// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.delivery;

import io.xiheader.component.exchange.XiException;
import io.xiheader.header.MessageId;
import io.xiheader.internal.arrival.SentParts;
import io.xiheader.internal.arrival.SubExchange;
import io.xiheader.internal.steps.mapping.SplitMessages;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;

/**
 * Sends the messages of a split in their order, up to the first that fails. A queue's next attempt leaves out those that
 * were delivered.
 */
final class SplitSender {
    private SplitSender() {}

    interface Transport {
        /** Throws only before the part has left. A later failure is set on the part. */
        void send(SubExchange part) throws Exception;
    }

    /** Gives the failure, if there is one. */
    static Optional<Throwable> send(SplitMessages split, SentParts progress, Transport transport) throws IOException {
        List<MessageId> open = split.ids();
        open.removeAll(split.earlier().delivered());
        Set<MessageId> triedBefore = split.earlier().mayHaveArrived();
        progress.begin(split.copyId(), open);
        Queue<MessageId> left = new ArrayDeque<>(open);
        Throwable[] failure = new Throwable[1];
        try {
            split.forEach(id -> id.equals(left.peek()), part -> {
                MessageId id = left.remove();
                boolean turnedAway;
                try {
                    transport.send(part);
                    failure[0] = part.failure().orElse(null);
                    turnedAway = failure[0] instanceof XiException ours && !ours.isRetryable();
                } catch (Exception e) {
                    failure[0] = e;
                    turnedAway = true;
                }
                if (turnedAway && !triedBefore.contains(id)) {
                    progress.notSent(id);
                }
                if (failure[0] != null) {
                    throw new IOException(failure[0]);
                }
                progress.sent(id, left.peek(), part.message());
            });
        } catch (IOException e) {
            return Optional.of(failure[0] == null ? e : failure[0]);
        }
        progress.end();
        return Optional.empty();
    }
}
