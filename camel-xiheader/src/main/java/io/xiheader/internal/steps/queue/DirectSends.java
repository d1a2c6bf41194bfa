// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import io.xiheader.content.Documents;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.Arrival;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.message.XiDocuments;
import io.xiheader.internal.queue.Acceptance;
import io.xiheader.internal.queue.Digest;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.engine.QueueEngine;
import io.xiheader.internal.steps.routing.Determined;
import io.xiheader.internal.support.StoreFailures;
import io.xiheader.queue.QueueException;
import java.io.IOException;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.apache.commons.io.function.IOConsumer;

/**
 * What the store remembers of messages that go to a receiver with no queue in between. Their ids are kept like those of
 * stored messages, in a queue without a name.
 */
public final class DirectSends {
    private static final String NO_QUEUE = "";

    private final XiEngine engine;
    private final QueueEngine queues;

    DirectSends(XiEngine engine, QueueEngine queues) {
        this.engine = engine;
        this.queues = queues;
    }

    /** As {@link XiEngine#reserveId}. */
    public boolean reserveId(XiHeader header, int hop, String place) {
        try {
            Acceptance answer = queues.accept(Submission.ofId(
                    NO_QUEUE,
                    QueueRuntime.senderKey(header.sender()),
                    header.messageId(),
                    new Submission.Identity(hop, place, Digest.NONE)));
            return answer == Acceptance.ACCEPTED || answer == Acceptance.REPEAT;
        } catch (QueueException e) {
            throw StoreFailures.forSender(e);
        }
    }

    /** As {@link XiEngine#sendFromQueue}. */
    public void sendFromQueue(
            Exchange exchange,
            XiHeader header,
            String destination,
            boolean oneOfASeries,
            IOConsumer<XiHeader> transport)
            throws IOException {
        Arrival arrival = Arrival.of(exchange);
        Documents documents =
                StoredForm.isStorable(exchange.getMessage().getBody()) ? XiDocuments.of(exchange.getMessage()) : null;
        if (documents == null) {
            transport.accept(header);
            return;
        }
        try {
            // Most attempts send one message, which needs no record. The first is recorded once a second follows.
            boolean several = arrival.beginSendTo(destination) || oneOfASeries;
            Optional<Acceptance> earlier = several || arrival.isRetry()
                    ? lookUp(sent(header, destination, arrival, documents))
                    : Optional.empty();
            if (earlier.equals(Optional.of(Acceptance.OTHER_CONTENT))) {
                new Admission(
                                engine,
                                queues,
                                arrival.queue().orElseThrow(),
                                exchange,
                                header,
                                Determined.of(exchange, engine))
                        .boundFor(destination)
                        .keepAsConflict(header);
                return;
            }
            transport.accept(header);
            // Only now: a message that its receiver did not take may come again with any content.
            if (earlier.isEmpty()) {
                arrival.onceSeveralGoTo(
                        destination, several, () -> queues.accept(sent(header, destination, arrival, documents)));
            }
        } catch (QueueException e) {
            throw StoreFailures.forSender(e);
        }
    }

    private Optional<Acceptance> lookUp(Submission sent) {
        return queues.lookUp(NO_QUEUE, sent.sender(), sent.id(), sent.identity());
    }

    private static Submission sent(XiHeader header, String destination, Arrival arrival, Documents documents) {
        Digest digest;
        try {
            digest = Digest.of(header, "", documents);
        } catch (IOException gone) {
            digest = Digest.NONE; // the files of a branch that has ended; nothing will pass for them
        }
        return Submission.ofId(
                NO_QUEUE,
                QueueRuntime.senderKey(header.sender()),
                MessageId.derivedFrom("sent", header.messageId().normalized(), destination),
                new Submission.Identity(arrival.hop(), "", digest));
    }
}
