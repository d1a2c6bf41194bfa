// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.mapping;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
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
import io.xiheader.internal.queue.Digest;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.camel.Exchange;
import org.apache.camel.support.DefaultExchange;
import org.apache.commons.io.function.IOConsumer;

/**
 * The messages into which an operation mapping has split a copy. Each has an id that is derived from the copy's and from
 * what sets it apart from the others of its interface. So a receiver knows it again on a retry, in whatever order the
 * mapping then gives them, and takes no other message for its repeat. The id also depends on the stored document, and on
 * how many messages each interface got, since an edit or a change of the mapping may alter what they all share.
 */
public final class SplitMessages {
    private final SubExchange whole;
    private final XiHeader header;
    private final Content envelope;
    private final List<?> interfaces;
    private final int[] counts;
    private final Map<MessageId, String> digests = new LinkedHashMap<>();
    private String version = "";

    private SplitMessages(SubExchange whole, List<?> interfaces) throws IOException {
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
        SplitMessages split = new SplitMessages(branch, interfaces);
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
        split.version = progress.version();
        split.identify();
        return Optional.of(split);
    }

    public MessageId copyId() {
        return header.messageId();
    }

    /** As in {@link SentParts#version}. */
    public String version() {
        return version;
    }

    /** A new map of the messages' ids, in their order, to the digests of their interfaces and bytes. */
    public Map<MessageId, String> digests() {
        return new LinkedHashMap<>(digests);
    }

    /** Gives each message whose id is wanted in turn. An exception of the action ends it. */
    public void forEach(Predicate<MessageId> wanted, IOConsumer<SubExchange> action) throws IOException {
        Iterator<MessageId> ids = digests.keySet().iterator();
        SplitEnvelope.forEach(envelope, (position, document) -> {
            MessageId id = ids.next();
            if (!wanted.test(id)) {
                return;
            }
            XiHeader own = header.toBuilder()
                    .originalMessageId(header.originalMessageId())
                    .messageId(id)
                    .build();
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

    private void identify() throws IOException {
        Map<Object, SharedValues> shared = new HashMap<>();
        List<SharedValues> byPosition = interfaces.stream()
                .map(name -> shared.computeIfAbsent(name, first -> new SharedValues()))
                .toList();
        SplitEnvelope.forEach(
                envelope, (position, document) -> byPosition.get(position).add(document));
        Map<String, Integer> alike = new HashMap<>();
        SplitEnvelope.forEach(envelope, (position, document) -> {
            InterfaceName name = (InterfaceName) interfaces.get(position);
            String own = name + " " + byPosition.get(position).hashOfTheRest(document);
            int nth = alike.merge(own, 1, Integer::sum);
            XiHeader derived = Send.derived(header, "split", version, Arrays.toString(counts), own + " " + nth);
            Documents documents = Documents.of(Part.of(Part.MAIN_DOCUMENT, "", document));
            Digest digest = Digest.of(XiHeader.builder().senderInterface(name).build(), "", documents);
            digests.put(derived.messageId(), digest.toString());
        });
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
