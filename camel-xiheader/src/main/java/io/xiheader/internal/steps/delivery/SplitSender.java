// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.delivery;

import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.SentParts;
import io.xiheader.internal.arrival.SubExchange;
import io.xiheader.internal.message.XiDocuments;
import io.xiheader.internal.queue.Digest;
import io.xiheader.internal.steps.mapping.SplitMessages;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Sends the messages of a split in their order, up to the first that fails. A queue's next attempt leaves out those that
 * were delivered. It knows them by their ids, or by their content if an edit or another order has changed the ids.
 */
final class SplitSender {
    private SplitSender() {}

    interface Transport {
        void send(SubExchange part) throws Exception;
    }

    /** Gives the failure, if there is one. */
    static Optional<Throwable> send(SplitMessages split, SentParts progress, Transport transport) throws IOException {
        Map<MessageId, String> delivered = progress.delivered(split.copyId());
        if (!delivered.isEmpty()) {
            renewIdsIfReordered(split, delivered);
        }
        Set<MessageId> open = split.ids();
        Map<String, Integer> underOtherIds = new HashMap<>();
        delivered.forEach((id, digest) -> {
            if (!open.remove(id)) {
                underOtherIds.merge(digest, 1, Integer::sum);
            }
        });
        progress.begin(split.copyId(), open);
        Throwable[] failure = new Throwable[1];
        try {
            split.forEach(open::contains, part -> {
                MessageId id = XiHeaders.of(part.message()).messageId();
                String digest = digestOf(part);
                if (underOtherIds.getOrDefault(digest, 0) > 0) {
                    underOtherIds.merge(digest, -1, Integer::sum);
                    progress.leftOut(id);
                    return;
                }
                try {
                    transport.send(part);
                    failure[0] = part.failure().orElse(null);
                } catch (Exception e) {
                    failure[0] = e;
                }
                if (failure[0] != null) {
                    throw new IOException(failure[0]);
                }
                progress.sent(id, digest, part.message());
            });
        } catch (IOException e) {
            return Optional.of(failure[0] == null ? e : failure[0]);
        }
        progress.end();
        return Optional.empty();
    }

    /** A mapping may give its messages in another order next time. One in a delivered one's place must still go. */
    private static void renewIdsIfReordered(SplitMessages split, Map<MessageId, String> delivered) throws IOException {
        Map<MessageId, String> present = new LinkedHashMap<>();
        split.forEach(
                all -> true, part -> present.put(XiHeaders.of(part.message()).messageId(), digestOf(part)));
        Set<String> digests = new HashSet<>(present.values());
        boolean reordered = delivered.entrySet().stream()
                .anyMatch(part -> digests.contains(part.getValue())
                        && !present.getOrDefault(part.getKey(), part.getValue()).equals(part.getValue()));
        if (reordered) {
            split.renewIds(MessageId.derivedFrom("order", String.join("", present.values()))
                    .normalized());
        }
    }

    private static String digestOf(SubExchange part) throws IOException {
        InterfaceName target = XiHeaders.of(part.message()).receiverInterface();
        return Digest.of(XiHeader.builder().senderInterface(target).build(), "", XiDocuments.of(part.message()))
                .toString();
    }
}
