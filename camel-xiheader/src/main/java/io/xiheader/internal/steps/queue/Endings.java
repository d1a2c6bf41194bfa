// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import io.xiheader.header.AckKind;
import io.xiheader.header.Address;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.Authority;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.queue.CopyNote;
import io.xiheader.internal.queue.FollowUps;
import io.xiheader.internal.queue.StoredCopy;
import io.xiheader.internal.queue.Submission;
import io.xiheader.queue.Copy;
import io.xiheader.queue.Status;
import io.xiheader.rules.RuleSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What follows the end of a stored copy: the system acknowledgment, and the way to the exception queue. */
final class Endings implements FollowUps {
    private final XiEngine engine;
    private final Acknowledgments acknowledgments;

    Endings(XiEngine engine, Acknowledgments acknowledgments) {
        this.engine = engine;
        this.acknowledgments = acknowledgments;
    }

    @Override
    public List<Submission> after(StoredCopy stored, Status status, String error) {
        Copy copy = stored.copy();
        List<Submission> next = new ArrayList<>();
        if (status == Status.DELIVERED) {
            acknowledgments.of(stored.queue(), copy, AckKind.SYSTEM, "", "").ifPresent(next::add);
        } else {
            // The error itself may name endpoints, which are nothing for a sender.
            String text = "The message" + (copy.receiver().isEmpty() ? "" : " to " + copy.receiver())
                    + (status == Status.CANCELLED ? " was " : " has ") + status;
            acknowledgments
                    .of(stored.queue(), copy, AckKind.SYSTEM_ERROR, status.name(), text)
                    .ifPresent(next::add);
        }
        if (status == Status.EXPIRED) {
            toExceptionQueue(stored).ifPresent(successor -> next.add(FollowUps.forward(stored, successor)));
        }
        return next;
    }

    /** The copy is kept as expired if its exception queue is no receiver, or one that its message may not name. */
    private Optional<Copy> toExceptionQueue(StoredCopy stored) {
        Copy expired = stored.copy();
        RuleSet rules = engine.rules();
        return rules.receiver(Address.parse(expired.exceptionQueue()).toString())
                .filter(receiver -> !Authority.isNamedByMessage(expired.exceptionQueue(), expired.values())
                        || rules.authorises(
                                receiver.name(),
                                CopyNote.REFERENCE.of(expired).orElse(""),
                                expired.header(),
                                stored.documents().payload(),
                                Authority.login(expired.values())))
                .map(receiver -> {
                    XiHeader.Builder header = expired.header().toBuilder();
                    for (AckKind kind : AckKind.values()) {
                        header.set(kind.flag(), null); // the sender has heard that it failed
                    }
                    Map<String, Object> values = new HashMap<>(expired.values());
                    CopyNote.REFERENCE.put(values, null); // its mappings do not suit the other receiver
                    return Copy.of(
                                    rules.copyFor(header.build(), receiver.name(), false)
                                            .header(),
                                    receiver.name(),
                                    expired.priority())
                            .withValues(values);
                });
    }
}
