// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.delivery;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.delivery.DeliveryException;
import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.format.xi.XiFormatException;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.InvalidHeaderException;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.Arrival;
import io.xiheader.internal.arrival.Outcome;
import io.xiheader.internal.arrival.Send;
import io.xiheader.internal.arrival.SentParts;
import io.xiheader.internal.arrival.SubExchange;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.message.DeliveryTimes;
import io.xiheader.internal.message.Outlet;
import io.xiheader.internal.message.Ranking;
import io.xiheader.internal.message.Responses;
import io.xiheader.internal.message.XiDocuments;
import io.xiheader.internal.queue.StoredCopy;
import io.xiheader.internal.steps.mapping.CopyMapper;
import io.xiheader.internal.steps.mapping.SplitMessages;
import io.xiheader.internal.steps.mapping.SplitRetry;
import io.xiheader.internal.steps.routing.Determined;
import io.xiheader.routing.Copy;
import io.xiheader.routing.Delivery;
import io.xiheader.routing.Mappings;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.ReceiverOption;
import io.xiheader.routing.RoutingException;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePattern;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.apache.camel.support.DefaultExchange;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends a copy to each determined receiver, one after the other on the caller's thread. A failure does not keep the
 * others from being tried. After a synchronous call the exchange holds the response; otherwise it is unchanged.
 */
public final class DeliverStep implements Processor {
    /** How the step's name as a destination of a {@link Send} begins. */
    public static final String DESTINATION = "receivers:";

    private static final Logger LOG = LoggerFactory.getLogger(DeliverStep.class);
    private static final List<String> RAISED_BY_RECEIVER = List.of(
            XiHeaderConstants.APPLICATION_ACK, XiHeaderConstants.APPLICATION_ACK_TEXT, XiHeaderConstants.DUPLICATE);

    private final XiEngine engine;
    private final Outlets outlets;

    public DeliverStep(XiEngine engine, Outlets outlets) {
        this.engine = engine;
        this.outlets = outlets;
    }

    @Override
    public void process(Exchange exchange) throws IOException {
        XiHeader header = Arrival.complete(exchange.getMessage());
        Determined determined = Determined.of(exchange, engine)
                .orElseThrow(() -> new XiException(
                        Prospect.RETRY, "The message has no receivers yet: xiheader:determine must come first"));
        List<Copy> copies = determined.copies(exchange, header);
        if (DeliveryTimes.of(exchange.getMessage()).hasExpired(Instant.now())) {
            // Not permanent, so that a queue gets to treat it as expired.
            throw new XiException(Prospect.RETRY, "The message has expired");
        }
        exchange.getMessage().removeHeader(XiHeaderConstants.DUPLICATE);
        if (header.isBestEffort() || copies.isEmpty()) {
            deliver(exchange, determined.rules(), copies);
        } else {
            Send.directly(
                    engine,
                    exchange,
                    header,
                    DESTINATION + exchange.getMessage().getHeader(XiHeaderConstants.RECEIVERS),
                    own -> deliver(
                            exchange,
                            determined.rules(),
                            own.messageId().equals(header.messageId()) ? copies : determined.copies(exchange, own)));
        }
        Outcome.secured(exchange);
    }

    private void deliver(Exchange exchange, RuleSet rules, List<Copy> copies) {
        Map<String, Throwable> failures = new LinkedHashMap<>();
        for (Copy copy : copies) {
            boolean heldBack = copy.header().queueId().isPresent() && failures.containsKey(copy.receiver());
            if (!heldBack) {
                attempt(exchange, rules, copy, copies.size() == 1)
                        .ifPresent(failure -> failures.putIfAbsent(copy.receiver(), failure));
            }
        }
        if (!failures.isEmpty()) {
            throw new DeliveryException(failures);
        }
    }

    private Optional<Throwable> attempt(Exchange exchange, RuleSet rules, Copy copy, boolean alone) {
        XiHeader header = copy.header();
        ExchangePattern pattern = header.isBestEffort() ? ExchangePattern.InOut : ExchangePattern.InOnly;
        try (SubExchange branch = new SubExchange(
                new DefaultExchange(exchange.getContext(), pattern),
                Arrival.of(exchange).delivered())) {
            branch.copyFrom(exchange, alone);
            Message message = branch.message();
            XiHeaders.set(message, header);
            message.removeHeader(XiHeaderConstants.RECEIVERS);
            if (message.getHeader(XiHeaderConstants.ATTEMPT) == null) { // a queue has ranked its copy already
                Ranking.of(rules.priorityRule(header), exchange.getMessage()).putOn(message);
            }
            Delivery delivery = rules.delivery(copy.receiver(), copy.reference(), header, Bodies.asXml(message));
            SentParts progress = Arrival.of(exchange).sentParts();
            boolean resumed = SplitRetry.map(
                    branch, progress, () -> CopyMapper.request(engine.template(), branch, delivery.mappings()));
            boolean wasSplit = SplitMessages.isSplit(branch);
            if (!delivery.mappings().request().isEmpty()) {
                keepMapped(exchange, rules, copy, branch.message());
            }
            Optional<SplitMessages> split = SplitMessages.of(branch, progress, resumed);
            if (split.isPresent()) {
                return SplitSender.send(split.get(), progress, part -> {
                    send(part, rules, entryFor(part, rules, copy));
                    if (part.failure().isPresent()) {
                        passOnRaised(part, exchange);
                    }
                });
            }
            send(branch, rules, wasSplit ? entryFor(branch, rules, copy) : delivery.receiver());
            if (header.isBestEffort()) {
                return answer(branch, header, delivery.mappings(), exchange);
            }
            passOnRaised(branch, exchange);
            return branch.failure();
        } catch (RoutingException e) {
            // Worth retrying: mending the rules is to mend the backlog.
            return Optional.of(new XiException(Prospect.RETRY, String.valueOf(e.getMessage()), e));
        } catch (Exception e) {
            return Optional.of(e);
        }
    }

    private static void passOnRaised(SubExchange branch, Exchange parent) {
        RAISED_BY_RECEIVER.stream()
                .filter(name -> branch.message().getHeader(name) != null)
                .forEach(name ->
                        parent.getMessage().setHeader(name, branch.message().getHeader(name)));
    }

    private void keepMapped(Exchange attempt, RuleSet rules, Copy copy, Message mapped) throws IOException {
        StoredCopy stored = Arrival.of(attempt).stored().orElse(null);
        if (stored != null
                && stored.copy().receiver().equals(copy.receiver())
                && rules.keep(copy.entry()).sent()) {
            try {
                engine.records().sent(stored.number(), XiDocuments.mainOf(mapped));
            } catch (XiException noBytes) {
                LOG.warn("The mapped document of message {} is not kept: {}", stored.number(), noBytes.getMessage());
            }
        }
    }

    /** The messages of a split have interfaces of their own, and each interface may have its own endpoint. */
    private static Receiver entryFor(SubExchange part, RuleSet rules, Copy copy) {
        InterfaceName name = XiHeaders.of(part.message()).receiverInterface();
        return rules.receiver(copy.receiver(), name)
                .orElseThrow(() -> new XiException(
                        Prospect.RETRY,
                        "the rules give it no endpoint for the interface " + name + ", which its mapping splits off"));
    }

    private void send(SubExchange branch, RuleSet rules, Receiver receiver) throws Exception {
        try {
            receiver.option(ReceiverOption.SCHEMA)
                    .ifPresent(schema -> engine.schemas().validate(schema, Bodies.asXml(branch.message())));
        } catch (RoutingException e) {
            throw Determined.refusalOf(e);
        }
        HeaderMapping.apply(branch.message(), receiver, rules);
        Outlet outlet = outlets.of(receiver);
        if (!outlet.carriesAttachments()
                && !XiDocuments.attachments(branch.message()).isEmpty()) {
            if (!receiver.option(ReceiverOption.DROP_ATTACHMENTS).orElse(false)) {
                throw new XiException(
                        Prospect.RETRY,
                        "its endpoint cannot carry the message's attachments. Give the receiver 'format: xi', or"
                                + " 'attachments: drop'");
            }
            XiDocuments.setAttachments(branch.message(), List.of());
        }
        branch.keepAsOriginal();
        try {
            outlet.send(branch.exchange());
        } catch (XiFormatException | InvalidHeaderException e) {
            // Without an answer to read, it is the copy that does not fit the receiver's format.
            boolean isCall = branch.exchange().getPattern().isOutCapable();
            branch.exchange()
                    .setException(
                            isCall
                                    ? e
                                    : new XiException(Prospect.PERMANENT, "it does not fit the receiver's format", e));
        } catch (Exception e) {
            branch.exchange().setException(e);
        }
    }

    private Optional<Throwable> answer(SubExchange branch, XiHeader request, Mappings mappings, Exchange caller)
            throws Exception {
        boolean fault = Responses.isFault(branch.message());
        if (fault) {
            branch.forgive(); // the client throws on an application fault, which is an answer all the same
        } else if (branch.failure().isPresent()) {
            return branch.failure();
        }
        Responses.answering(request, branch.message());
        CopyMapper.answer(engine.template(), branch, mappings, fault);
        branch.answer(caller);
        return Optional.empty();
    }
}
