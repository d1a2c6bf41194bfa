// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.delivery;

import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.Arrival;
import io.xiheader.internal.arrival.SubExchange;
import io.xiheader.internal.message.XiDocuments;
import io.xiheader.internal.queue.Digest;
import io.xiheader.internal.steps.mapping.SplitMessages;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.camel.Exchange;

/**
 * Sends the messages of a split in their order, up to the first that fails. A queue's next attempt goes on from there, if
 * this process still knows the place. Otherwise the earlier ones are sent again, under the same ids. After an edit the
 * places mean nothing, and the messages that were sent are known by their content.
 */
final class SplitSender {
    private static final int MAX_REMEMBERED = 10_000;

    private static final int MAX_CONTENTS = 100;

    private final Map<String, Progress> alreadySent = new LinkedHashMap<>();

    /** The first {@code count} messages of the split with this key were sent, as were those with these contents. */
    private record Progress(String splitKey, int count, List<Digest> contents) {
        static final Progress NONE = new Progress("", 0, List.of());
    }

    interface Transport {
        void send(SubExchange part) throws Exception;
    }

    /** Gives the failure, if there is one. */
    Optional<Throwable> send(SplitMessages split, Exchange parent, String receiver, Transport transport)
            throws IOException {
        Arrival arrival = Arrival.of(parent);
        String key = String.join(
                "\n", arrival.queue().orElse(""), receiver, split.copyId().normalized());
        Progress known = take(key);
        Progress earlier = arrival.isRetry() ? known : Progress.NONE;
        boolean samePlaces = earlier.splitKey.equals(split.key());
        int[] sent = {samePlaces ? earlier.count : 0};
        List<Digest> contents = new ArrayList<>(earlier.contents);
        List<Digest> toSkip = new ArrayList<>(samePlaces ? List.of() : earlier.contents);
        Throwable[] failure = new Throwable[1];
        try {
            split.forEach(sent[0], part -> {
                Digest content = contentOf(part);
                if (toSkip.remove(content)) {
                    sent[0]++;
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
                sent[0]++;
                if (contents.size() < MAX_CONTENTS) {
                    contents.add(content);
                }
            });
            return Optional.empty();
        } catch (IOException e) {
            if (arrival.queue().isPresent()) {
                remember(key, new Progress(split.key(), sent[0], contents));
            }
            return Optional.of(failure[0] == null ? e : failure[0]);
        }
    }

    private static Digest contentOf(SubExchange part) throws IOException {
        InterfaceName target = XiHeaders.of(part.message()).receiverInterface();
        return Digest.of(XiHeader.builder().senderInterface(target).build(), "", XiDocuments.of(part.message()));
    }

    private synchronized Progress take(String key) {
        return Objects.requireNonNullElse(alreadySent.remove(key), Progress.NONE);
    }

    private synchronized void remember(String key, Progress sent) {
        alreadySent.put(key, sent);
        if (alreadySent.size() > MAX_REMEMBERED) {
            alreadySent.remove(alreadySent.keySet().iterator().next());
        }
    }
}
