// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.queue;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.Outcome;
import io.xiheader.component.exchange.Passage;
import io.xiheader.component.exchange.XiEngine;
import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.component.routing.Determined;
import io.xiheader.content.Documents;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.queue.Acceptance;
import io.xiheader.internal.queue.Submission;
import io.xiheader.queue.QueueException;
import io.xiheader.routing.Copy;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.support.service.ServiceSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stores a copy for each receiver, and returns once they are on disk. A synchronous call is passed on unstored. */
public final class EnqueueStep extends ServiceSupport implements Processor {
    private static final Logger LOG = LoggerFactory.getLogger(EnqueueStep.class);

    private final XiEngine engine;
    private final Supplier<Store> store;
    private final String queue;
    private final QueueOptions options;

    public EnqueueStep(XiEngine engine, Supplier<Store> store, String queue, QueueOptions options) {
        this.engine = engine;
        this.store = store;
        this.queue = queue;
        this.options = options;
    }

    @Override
    protected void doStart() {
        Store unused = store.get(); // a store that cannot be opened stops the start, and not the first message
    }

    @Override
    public void process(Exchange exchange) throws Exception {
        XiHeader header = XiHeaders.complete(exchange.getMessage());
        Optional<Determined> determined = Determined.of(exchange, engine);
        if (header.isBestEffort() && !header.messageClass().isAcknowledgment()) {
            store.get().syncCalls().call(store.get(), queue, exchange, header, determined, options);
            return;
        }
        try (Passage passage = new Passage(exchange, header, Store.destination(queue))) {
            boolean repeat = !accept(exchange, header, determined, passage);
            passage.arrived();
            XiHeaders.setOrRemove(exchange.getMessage(), XiHeaderConstants.DUPLICATE, repeat ? true : null);
            if (repeat) {
                LOG.info("Message {} of {} came again, and is not stored twice", header.messageId(), header.sender());
                Outcome.repeat(exchange);
            }
            Outcome.secured(exchange);
        } catch (QueueException e) {
            throw Store.failure(e);
        }
    }

    /**
     * Returns whether the message is new. The first of an arrival's messages to be stored keeps its id. If that one is not
     * the arrival itself, it leaves two marks: the id that it would have got otherwise, which tells it when it comes again,
     * and one that tells the arrival itself that its id is taken.
     */
    private boolean accept(Exchange exchange, XiHeader header, Optional<Determined> determined, Passage passage)
            throws IOException {
        List<MessageId> marks =
                passage.isPlain() ? List.of() : List.of(passage.apart(header).messageId(), takenMark(header));
        try {
            if (submit(exchange, header, determined, passage, marks)) {
                return true;
            }
        } catch (XiException refusal) {
            if (!isKnown(header, header.messageId())) {
                throw refusal;
            }
        }
        if (passage.isPlain() && !isKnown(header, takenMark(header))) {
            return false;
        }
        XiHeader apart = passage.apart(header);
        return !isKnown(header, apart.messageId()) && submit(exchange, apart, determined, passage, List.of());
    }

    private boolean submit(
            Exchange exchange, XiHeader header, Optional<Determined> determined, Passage passage, List<MessageId> marks)
            throws IOException {
        RuleSet rules = determined.map(Determined::rules).orElseGet(engine::rules);
        List<Copy> copies = determined.isPresent()
                ? determined.get().copies(exchange, header)
                : List.of(new Copy(header, "", "", ""));
        StoredForm form = new StoredForm(exchange, passage);
        // The message's own id, and not the original's: two copies that move on to a second queue are no repeats.
        Submission submission = new Submission(
                queue,
                Store.senderKey(header.sender()),
                header.messageId(),
                copies.stream().map(copy -> form.of(copy, rules)).toList(),
                form.documents());
        Acceptance answer = store.get().queues().accept(submission);
        if (answer == Acceptance.TAKEN || answer == Acceptance.IN_OTHER_QUEUE) {
            MessageId other = MessageId.derivedFrom(header.messageId().normalized(), queue, submission.sender());
            XiHeader renamed = header.toBuilder()
                    .originalMessageId(header.originalMessageId())
                    .messageId(other)
                    .build();
            return submit(exchange, renamed, determined, passage, marks);
        }
        return answer == Acceptance.ACCEPTED
                && marks.stream()
                        .allMatch(mark -> store.get()
                                        .queues()
                                        .accept(new Submission(
                                                queue, submission.sender(), mark, List.of(), Documents.NONE))
                                != Acceptance.OTHER_CONTENT);
    }

    private boolean isKnown(XiHeader header, MessageId id) {
        return store.get().queues().isKnown(Store.senderKey(header.sender()), id);
    }

    // Part of the store's format.
    private static MessageId takenMark(XiHeader header) {
        return MessageId.derivedFrom("taken", header.messageId().normalized());
    }
}
