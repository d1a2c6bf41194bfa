// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiException;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.Arrival;
import io.xiheader.internal.arrival.IdClaim;
import io.xiheader.internal.arrival.Send;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.queue.Acceptance;
import io.xiheader.internal.queue.Digest;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.engine.QueueEngine;
import io.xiheader.internal.steps.routing.Determined;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gets one message into a queue. It is a repeat only if the queue has the same content under the same id. Where another
 * message has its id it gets a derived one, and where it cannot be told from a retry it is kept as a conflict.
 */
final class Admission {
    private static final Logger LOG = LoggerFactory.getLogger(Admission.class);

    private final XiEngine engine;
    private final QueueEngine queues;
    private final String queue;
    private final Exchange exchange;
    private final XiHeader header;
    private final Optional<Determined> determined;
    private final StoredForm form;
    private final String sender;
    private final int hop;
    private final Digest digest;

    Admission(
            XiEngine engine,
            QueueEngine queues,
            String queue,
            Exchange exchange,
            XiHeader header,
            Optional<Determined> determined)
            throws IOException {
        this.engine = engine;
        this.queues = queues;
        this.queue = queue;
        this.exchange = exchange;
        this.header = header;
        this.determined = determined;
        this.hop = Arrival.of(exchange).hop();
        this.form = new StoredForm(exchange, hop);
        this.sender = QueueRuntime.senderKey(header.sender());
        this.digest = Digest.of(
                determined
                        .map(known -> known.withRoutesReceivers(exchange, header))
                        .orElse(header),
                Objects.toString(exchange.getMessage().getHeader(XiHeaderConstants.ACK_STATUS), ""),
                form.documents());
    }

    /** Stores the message unless it is a repeat, and tells whether it was new. */
    boolean store(Send send) {
        String place = send.place();
        IdClaim claim = send.claim();
        synchronized (claim) {
            if (send.mayKeepId() && claim.isOpenTo(place)) {
                Acceptance answer = submit(header, header.messageId(), place, null);
                String standIn = claim.standIn();
                if (answer == Acceptance.TAKEN_BY_EQUAL) {
                    // Its twin may be this very message, which took another way last time.
                    if (standIn == null
                            && lookUp(apart(header, place).messageId(), "").isEmpty()) {
                        claim.setStandIn(place);
                        return false;
                    }
                } else if (answer != Acceptance.TAKEN) {
                    claim.giveTo(place);
                    // If the twin comes as well, there were two; the one that is missing is stored now.
                    boolean fresh = (answer == Acceptance.REPEAT && standIn != null)
                            ? storeApart(header, standIn)
                            : settle(answer, header, header.messageId(), place);
                    claim.setStandIn(null);
                    return fresh;
                }
            }
        }
        return storeApart(header, place);
    }

    /** Keeps a message that came under a known id with other content, and tells whether that content is new. */
    boolean keepAsConflict(XiHeader taken) {
        XiHeader own = Send.derived(taken, "conflict", queue, digest.toString());
        Acceptance answer = submit(own, own.messageId(), "", taken.messageId());
        if (answer == Acceptance.ACCEPTED) {
            LOG.warn(
                    "Message {} of {} came again with other content. It is kept as a conflict, and waits for an operator",
                    taken.originalMessageId(),
                    taken.sender());
        }
        return answer == Acceptance.ACCEPTED || (answer != Acceptance.REPEAT && keepAsConflict(own));
    }

    /** Has a conflict go to this destination when it is restarted, and not through the queue's route again. */
    Admission boundFor(String destination) {
        form.bindTo(destination);
        return this;
    }

    private boolean storeApart(XiHeader taken, String place) {
        XiHeader own = apart(taken, place);
        return settle(submit(own, own.messageId(), "", null), own, own.messageId(), "");
    }

    private boolean settle(Acceptance answer, XiHeader own, MessageId key, String place) {
        return switch (answer) {
            case ACCEPTED -> true;
            case REPEAT -> false;
            case OTHER_CONTENT -> keepAsConflict(own);
            case TAKEN, TAKEN_BY_EQUAL -> storeApart(own, place);
            case IN_OTHER_QUEUE -> {
                // It is the same message, so its receivers should see the same id.
                MessageId here = MessageId.derivedFrom(key.normalized(), "queue", queue);
                yield settle(submit(own, here, place, null), own, here, place);
            }
        };
    }

    private XiHeader apart(XiHeader taken, String place) {
        return Send.derived(taken, "place", place, queue);
    }

    private Acceptance submit(XiHeader own, MessageId key, String place, @Nullable MessageId conflictsWith) {
        List<io.xiheader.routing.Copy> copies;
        try {
            copies = determined.isPresent()
                    ? determined.get().copies(exchange, own)
                    : List.of(new io.xiheader.routing.Copy(own, "", "", ""));
        } catch (XiException refusal) {
            // The rules may have changed since the message was accepted.
            return lookUp(key, place).orElseThrow(() -> refusal);
        }
        RuleSet rules = determined.map(Determined::rules).orElseGet(engine::rules);
        return queues.accept(new Submission(
                queue,
                sender,
                key,
                new Submission.Identity(hop, place, digest),
                copies.stream().map(copy -> form.of(copy, rules)).toList(),
                form.documents(),
                conflictsWith));
    }

    private Optional<Acceptance> lookUp(MessageId key, String place) {
        return queues.lookUp(queue, sender, key, new Submission.Identity(hop, place, digest));
    }
}
