// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import io.xiheader.component.exchange.XiException;
import io.xiheader.format.xi.Ack;
import io.xiheader.format.xi.Envelope;
import io.xiheader.header.AckKind;
import io.xiheader.header.Address;
import io.xiheader.header.HeaderField;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.queue.engine.QueueEngine;
import io.xiheader.queue.Acknowledgment;
import io.xiheader.queue.Copy;
import io.xiheader.queue.MessageDetails;
import io.xiheader.queue.MessageSummary;
import io.xiheader.routing.ReceiverOption;
import io.xiheader.rules.RuleSet;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds the copy that an arriving acknowledgment refers to, and checks that it comes from that copy's receiver. */
final class AcknowledgmentMatcher {
    private static final Logger LOG = LoggerFactory.getLogger(AcknowledgmentMatcher.class);

    private final XiEngine engine;
    private final Acknowledgments acknowledgments;
    private final QueueEngine queues;

    AcknowledgmentMatcher(XiEngine engine, Acknowledgments acknowledgments, QueueEngine queues) {
        this.engine = engine;
        this.acknowledgments = acknowledgments;
        this.queues = queues;
    }

    /**
     * Files an acknowledgment with the copy that it refers to, and passes it on to that copy's sender.
     *
     * @param login the one that posted it; null if it came another way
     */
    void match(Envelope envelope, @Nullable String login) {
        XiHeader header = envelope.requireHeader();
        Ack.Status implied = envelope.isFailure() ? Ack.Status.ERROR : Ack.Status.OK;
        Ack.Status status = envelope.ack() == null ? implied : envelope.ack().status();
        AckKind kind = kindOf(header, status);
        String text = envelope.isFailure() ? envelope.failureSummary() : "";
        Acknowledgment filed = new Acknowledgment(
                kind, status.toString(), envelope.isTransientFailure() ? "transient: " + text : text);
        String addressee = header.receiver().service();
        AtomicBoolean forbidden = new AtomicBoolean();
        Predicate<MessageSummary> isItsCopy = copy -> {
            if (!addressee.isEmpty()
                    && !addressee.equals(copy.header().sender().service())
                    && !mayShowOtherSender(copy)) {
                return false;
            }
            forbidden.set(!speaksForReceiver(header, login, copy));
            return !forbidden.get();
        };
        Optional<MessageSummary> matched = header.refToMessageId().flatMap(id -> queues.attach(id, isItsCopy, filed));
        if (forbidden.get()) {
            throw new XiException(
                    XiException.Prospect.PERMANENT,
                    "The sender may not acknowledge the message " + header.get(HeaderField.REF_TO_MESSAGE_ID)
                            + ": under 'senders', its login or source must be that of the message's receiver");
        }
        if (matched.isEmpty()) {
            LOG.info(
                    "The {} {} refers to the unknown message {}",
                    header.messageClass(),
                    header.messageId(),
                    header.get(HeaderField.REF_TO_MESSAGE_ID));
        }
        matched.flatMap(summary -> queues.operator().show(summary.number()))
                .ifPresent(details -> passOn(details, kind, status, envelope));
    }

    private void passOn(MessageDetails details, AckKind kind, Ack.Status status, Envelope received) {
        String queue = details.summary().queue();
        Copy copy = details.copy();
        MessageId subject = received.requireHeader().refToMessageId().orElseThrow();
        boolean isOfAPart = !subject.equals(copy.header().messageId());
        if (status != Ack.Status.NOT_SUPPORTED
                && (!isOfAPart || queues.splitParts().report(details.summary().number(), subject, kind))) {
            if (kind.isError()
                    || details.acknowledgments().stream()
                            .anyMatch(filed -> filed.acknowledgment().kind().isError())) {
                acknowledgments.relayed(queue, copy, kind, received).ifPresent(queues::accept);
            } else if (kind != AckKind.SYSTEM) { // the sender got that one from us, when the receiver took the copy
                acknowledgments.of(queue, copy, kind, "", "").ifPresent(queues::accept);
            }
        }
        acknowledgments.notSupported(queue, copy, received.notSupported()).ifPresent(queues::accept);
    }

    /** A receiver addresses its acknowledgment to the sender that it was shown. */
    private boolean mayShowOtherSender(MessageSummary copy) {
        List<String> names = receiversOf(copy);
        return engine.rules().receivers().stream()
                .filter(entry -> names.contains(entry.name()))
                .anyMatch(entry -> entry.option(ReceiverOption.HEADER_MAPPING)
                        .orElse(Map.of())
                        .containsKey("senderService"));
    }

    private List<String> receiversOf(MessageSummary copy) {
        // Where receivers are determined behind the queue, the stored copy does not know its own.
        return copy.receiver().isEmpty() ? engine.rules().listedReceivers(copy.header()) : List.of(copy.receiver());
    }

    private boolean speaksForReceiver(XiHeader acknowledgment, @Nullable String login, MessageSummary copy) {
        RuleSet rules = engine.rules();
        Address sender = rules.normalize(acknowledgment.sender());
        if (login == null && !rules.hasSource(sender)) {
            return true; // the application's own route vouches for it
        }
        List<String> names = receiversOf(copy);
        Stream<Address> receivers = names.isEmpty()
                ? Stream.of(rules.normalize(copy.header().receiver()))
                : names.stream().map(Address::parse);
        return receivers.anyMatch(
                receiver -> login == null ? receiver.equals(sender) : rules.maySpeakFor(login, receiver));
    }

    private static AckKind kindOf(XiHeader acknowledgment, Ack.Status status) {
        AckKind kind = Arrays.stream(AckKind.values())
                .filter(candidate -> candidate.messageClass() == acknowledgment.messageClass())
                .findAny()
                .orElseThrow();
        if (status != Ack.Status.ERROR) {
            return kind;
        }
        return kind.isApplication() ? AckKind.APPLICATION_ERROR : AckKind.SYSTEM_ERROR;
    }
}
