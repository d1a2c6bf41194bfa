// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.delivery;

import io.xiheader.internal.arrival.Arrival;
import io.xiheader.internal.arrival.SubExchange;
import io.xiheader.internal.steps.mapping.SplitMessages;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.camel.Exchange;

/**
 * Sends the messages of a split in their order, up to the first that fails. A queue's next attempt goes on from there, if
 * this process still knows the place. Otherwise the earlier ones are sent again, under the same ids.
 */
final class SplitSender {
    private static final int MAX_REMEMBERED = 10_000;

    private final Map<String, Integer> alreadySent = new LinkedHashMap<>();

    interface Transport {
        void send(SubExchange part) throws Exception;
    }

    /** Gives the failure, if there is one. */
    Optional<Throwable> send(SplitMessages split, Exchange parent, String receiver, Transport transport)
            throws IOException {
        Arrival arrival = Arrival.of(parent);
        String key = String.join("\n", arrival.queue().orElse(""), receiver, split.key());
        int known = take(key);
        int[] sent = {arrival.isRetry() ? known : 0};
        Throwable[] failure = new Throwable[1];
        try {
            split.forEach(sent[0], part -> {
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
            });
            return Optional.empty();
        } catch (IOException e) {
            if (arrival.queue().isPresent()) {
                remember(key, sent[0]);
            }
            return Optional.of(failure[0] == null ? e : failure[0]);
        }
    }

    private synchronized int take(String key) {
        return Objects.requireNonNullElse(alreadySent.remove(key), 0);
    }

    private synchronized void remember(String key, int sent) {
        alreadySent.put(key, sent);
        if (alreadySent.size() > MAX_REMEMBERED) {
            alreadySent.remove(alreadySent.keySet().iterator().next());
        }
    }
}
