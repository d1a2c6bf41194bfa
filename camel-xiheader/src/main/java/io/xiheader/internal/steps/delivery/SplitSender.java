// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.delivery;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.MessageId;
import io.xiheader.internal.arrival.SentParts;
import io.xiheader.internal.arrival.SubExchange;
import io.xiheader.internal.steps.mapping.SplitMessages;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;

/**
 * Sends the messages of a split in their order, up to the first that fails. A queue's next attempt leaves out those that
 * were delivered.
 */
final class SplitSender {
    private SplitSender() {}

    interface Transport {
        void send(SubExchange part) throws Exception;
    }

    /** Gives the failure, if there is one. */
    static Optional<Throwable> send(SplitMessages split, SentParts progress, Transport transport) throws IOException {
        Set<MessageId> open = split.ids();
        open.removeAll(progress.delivered(split.copyId()));
        progress.begin(split.copyId(), open);
        Throwable[] failure = new Throwable[1];
        try {
            split.forEach(open::contains, part -> {
                MessageId id = XiHeaders.of(part.message()).messageId();
                try {
                    transport.send(part);
                    failure[0] = part.failure().orElse(null);
                } catch (Exception e) {
                    failure[0] = e;
                }
                if (failure[0] instanceof XiException ours && !ours.isRetryable()) {
                    progress.refused(id);
                }
                if (failure[0] != null) {
                    throw new IOException(failure[0]);
                }
                progress.sent(id, part.message());
            });
        } catch (IOException e) {
            return Optional.of(failure[0] == null ? e : failure[0]);
        }
        progress.end();
        return Optional.empty();
    }
}
