// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.delivery;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.MessageId;
import io.xiheader.internal.arrival.SentParts;
import io.xiheader.internal.arrival.SentParts.Sent;
import io.xiheader.internal.arrival.SubExchange;
import io.xiheader.internal.steps.mapping.SplitMessages;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;

/**
 * Sends the messages of a split in their order, up to the first that fails. A queue's next attempt leaves out those that
 * were delivered. It knows them by their ids, or by their content if the ids have changed, as after an edit.
 */
final class SplitSender {
    private SplitSender() {}

    interface Transport {
        void send(SubExchange part) throws Exception;
    }

    /** Gives the failure, if there is one. */
    static Optional<Throwable> send(SplitMessages split, SentParts progress, Transport transport) throws IOException {
        Map<MessageId, String> open = undelivered(split, progress.delivered(split.copyId()));
        progress.begin(split.copyId(), open.keySet());
        Throwable[] failure = new Throwable[1];
        try {
            split.forEach(open::containsKey, part -> {
                MessageId id = XiHeaders.of(part.message()).messageId();
                try {
                    transport.send(part);
                    failure[0] = part.failure().orElse(null);
                } catch (Exception e) {
                    failure[0] = e;
                }
                if (failure[0] != null) {
                    throw new IOException(failure[0]);
                }
                progress.sent(id, new Sent(split.version(), Objects.requireNonNull(open.get(id))), part.message());
            });
        } catch (IOException e) {
            return Optional.of(failure[0] == null ? e : failure[0]);
        }
        progress.end();
        return Optional.empty();
    }

    /** The digests of the messages that are yet to go, by their ids. */
    private static Map<MessageId, String> undelivered(SplitMessages split, Map<MessageId, Sent> delivered) {
        Map<MessageId, String> open = split.digests();
        List<Sent> underOtherIds = new ArrayList<>();
        delivered.forEach((id, sent) -> {
            if (open.remove(id) == null) {
                underOtherIds.add(sent);
            }
        });
        Map<String, Queue<MessageId>> byDigest = new HashMap<>();
        open.forEach((id, digest) ->
                byDigest.computeIfAbsent(digest, first -> new ArrayDeque<>()).add(id));
        for (Sent sent : underOtherIds) {
            MessageId same =
                    byDigest.getOrDefault(sent.digest(), new ArrayDeque<>()).poll();
            if (same != null) {
                open.remove(same);
            } else if (sent.version().equals(split.version())) { // no edit explains why it is gone
                throw new XiException(
                        Prospect.PERMANENT,
                        "its mapping now gives other messages than before, so it cannot be told which are the "
                                + delivered.size() + " that went. Edit it to hold only what the receiver lacks");
            }
        }
        return open;
    }
}
