// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.mapping;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.content.Content;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.Arrival;
import io.xiheader.internal.arrival.Send;
import io.xiheader.internal.arrival.SentParts;
import io.xiheader.internal.arrival.SubExchange;
import io.xiheader.internal.content.XmlContent;
import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.SplitEnvelope;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.message.XiDocuments;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.camel.Exchange;
import org.apache.camel.support.DefaultExchange;
import org.apache.commons.io.function.IOConsumer;

/**
 * The messages into which an operation mapping has split a copy. Each has an id that is derived from the copy's and from
 * its place, so that a receiver knows it again on a retry. The id also depends on the stored document, and on how many
 * messages each interface got: after an edit or a change of the mapping a place may mean another message, which must not
 * pass for a repeat.
 */
public final class SplitMessages {
    private final SubExchange whole;
    private final XiHeader header;
    private final Content envelope;
    private final List<?> interfaces;
    private final int[] counts;
    private String version;

    private SplitMessages(SubExchange whole, List<?> interfaces, String version) throws IOException {
        this.version = version;
        this.whole = whole;
        this.header = XiHeaders.of(whole.message());
        this.interfaces = interfaces;

        this.envelope = XmlContent.of(XiDocuments.of(whole.message()));
        whole.message().setBody(null); // or each part would start as a copy of the whole
        try {
            this.counts = SplitEnvelope.count(envelope, interfaces.size());
        } catch (MappingException e) {
            throw new XiException(Prospect.PERMANENT, "its mapping failed: " + e.getMessage(), e);
        }
    }

    /** Whether the branch's mapping splits, even if into one message. Ask before {@link #of}. */
    public static boolean isSplit(SubExchange branch) {
        return branch.exchange().getProperty(MapStep.SPLIT) != null;
    }

    /**
     * Empty if the branch's mapping does not split. A split into one message is put into the branch itself, unless that
     * message may be among those that were delivered before an edit.
     */
    public static Optional<SplitMessages> of(SubExchange branch, SentParts progress) throws IOException {
        if (!(branch.exchange().removeProperty(MapStep.SPLIT) instanceof List<?> interfaces)) {
            return Optional.empty();
        }
        SplitMessages split = new SplitMessages(branch, interfaces, progress.version());
        if (split.size() == 0) {
            throw new XiException(Prospect.PERMANENT, "its mapping has split it into no message at all");
        }
        if (split.size() == 1 && progress.delivered(split.copyId()).isEmpty()) {
            SplitEnvelope.forEach(
                    split.envelope, (position, document) -> split.fill(branch, split.header, position, document));
            return Optional.empty();
        }
        if (split.header.isBestEffort()) {
            throw new XiException(
                    Prospect.PERMANENT, "its mapping has made " + split.size() + " messages of a synchronous call");
        }
        return Optional.of(split);
    }

    public MessageId copyId() {
        return header.messageId();
    }

    /** Gives all messages other ids, which the same reason always gives. */
    public void renewIds(String reason) {
        version += reason;
    }

    /** A new set with the messages' ids. */
    public Set<MessageId> ids() {
        Set<MessageId> ids = new HashSet<>();
        for (int position = 0; position < counts.length; position++) {
            for (int index = 0; index < counts[position]; index++) {
                ids.add(headerAt(position, index).messageId());
            }
        }
        return ids;
    }

    /** Gives each message whose id is wanted in turn. An exception of the action ends it. */
    public void forEach(Predicate<MessageId> wanted, IOConsumer<SubExchange> action) throws IOException {
        int[] seen = new int[counts.length];
        SplitEnvelope.forEach(envelope, (position, document) -> {
            XiHeader own = headerAt(position, seen[position]++);
            if (!wanted.test(own.messageId())) {
                return;
            }
            Exchange exchange = whole.exchange();
            try (SubExchange part = new SubExchange(
                    new DefaultExchange(exchange.getContext()),
                    Arrival.of(exchange).delivered())) {
                part.copyFrom(exchange, false);
                fill(part, own, position, document);
                action.accept(part);
            }
        });
    }

    private int size() {
        return Arrays.stream(counts).sum();
    }

    private XiHeader headerAt(int position, int index) {
        return Send.derived(header, "split", version, Arrays.toString(counts), position + "/" + index);
    }

    private void fill(SubExchange target, XiHeader own, int position, Content document) throws IOException {
        XiHeaders.set(
                target.message(),
                own.toBuilder()
                        .receiverInterface((InterfaceName) interfaces.get(position))
                        .build());
        try (InputStream in = document.open()) {
            Bodies.set(target.message(), Bodies.spool(target.exchange()).add(in));
        }
        MapStep.setType(target.message(), "application/xml");
    }
}
