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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.camel.Exchange;
import org.apache.camel.support.DefaultExchange;
import org.apache.commons.io.function.IOConsumer;

/**
 * The messages into which an operation mapping has split a copy. Each has an id that is derived from the copy's, and from
 * its own interface and bytes. So a receiver knows it again in any order, and takes no other message for its repeat.
 */
public final class SplitMessages {
    private final SubExchange whole;
    private final XiHeader header;
    private final SentParts.Result result;
    private final SentParts.Earlier earlier;
    private final Set<MessageId> ids;

    private SplitMessages(SubExchange whole, SentParts progress) throws IOException {
        this.whole = whole;
        this.header = XiHeaders.of(whole.message());
        this.result = resultOf(whole);
        whole.message().setBody(null); // or each part would start as a copy of the whole
        whole.exchange().removeProperty(MapStep.SPLIT);
        this.earlier = progress.earlier(header.messageId());
        this.ids = ids(header, result, earlier.mayHaveArrived());
    }

    /** Whether the branch's mapping splits, even if into one message. Ask before {@link #of}. */
    public static boolean isSplit(SubExchange branch) {
        return branch.exchange().getProperty(MapStep.SPLIT) != null;
    }

    /**
     * Empty if the branch's mapping does not split. A split into one message is put into the branch itself, unless that
     * message may be among those that went before.
     *
     * @param isKept whether the store has this result already
     */
    public static Optional<SplitMessages> of(SubExchange branch, SentParts progress, boolean isKept)
            throws IOException {
        if (!isSplit(branch)) {
            return Optional.empty();
        }
        SplitMessages split = new SplitMessages(branch, progress);
        if (split.ids.isEmpty()) {
            throw new XiException(Prospect.PERMANENT, "its mapping has split it into no message at all");
        }
        boolean isLone = split.ids.contains(split.copyId());
        if (split.header.isBestEffort() && !isLone) {
            throw new XiException(
                    Prospect.PERMANENT, "its mapping has made " + split.ids.size() + " messages of a synchronous call");
        }
        if (!isKept) {
            progress.keep(split.copyId(), split.result);
        }
        if (isLone) {
            SplitEnvelope.forEach(
                    envelope(split.result),
                    (position, document) -> split.fill(branch, split.header, position, document));
            return Optional.empty();
        }
        return Optional.of(split);
    }

    static SentParts.Result resultOf(SubExchange branch) throws IOException {
        List<?> interfaces = branch.exchange().getProperty(MapStep.SPLIT, List.class);
        return new SentParts.Result(
                XiDocuments.of(branch.message()),
                interfaces.stream().map(InterfaceName.class::cast).toList(),
                XiHeaders.of(branch.message()).dynamicConfiguration());
    }

    /** A new set of the ids, in their order. A lone message keeps the copy's, unless parts have been begun. */
    static Set<MessageId> ids(XiHeader header, SentParts.Result result, Set<MessageId> begun) throws IOException {
        return count(result) == 1 && begun.isEmpty()
                ? new HashSet<>(Set.of(header.messageId()))
                : identify(header, result);
    }

    public MessageId copyId() {
        return header.messageId();
    }

    public SentParts.Earlier earlier() {
        return earlier;
    }

    /** A new list of the messages' ids, in their order. */
    public List<MessageId> ids() {
        return new ArrayList<>(ids);
    }

    /** Gives each message whose id is wanted in turn. An exception of the action ends it. */
    public void forEach(Predicate<MessageId> wanted, IOConsumer<SubExchange> action) throws IOException {
        Iterator<MessageId> all = ids.iterator();
        SplitEnvelope.forEach(envelope(result), (position, document) -> {
            MessageId id = all.next();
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

    private static Content envelope(SentParts.Result result) {
        return XmlContent.of(result.documents());
    }

    /** Also checks the whole envelope. */
    private static int count(SentParts.Result result) throws IOException {
        try {
            return Arrays.stream(SplitEnvelope.count(
                            envelope(result), result.interfaces().size()))
                    .sum();
        } catch (MappingException e) {
            throw new XiException(Prospect.PERMANENT, "its mapping failed: " + e.getMessage(), e);
        }
    }

    private static Set<MessageId> identify(XiHeader header, SentParts.Result result) throws IOException {
        Set<MessageId> ids = new LinkedHashSet<>();
        Map<String, Integer> alike = new HashMap<>();
        SplitEnvelope.forEach(envelope(result), (position, document) -> {
            XiHeader named = XiHeader.builder()
                    .senderInterface(result.interfaces().get(position))
                    .build();
            String digest = Digest.of(named, "", Documents.of(Part.of(Part.MAIN_DOCUMENT, "", document)))
                    .toString();
            int nth = alike.merge(digest, 1, Integer::sum);
            ids.add(Send.derived(header, "split", digest, Integer.toString(nth)).messageId());
        });
        return ids;
    }

    private void fill(SubExchange target, XiHeader own, int position, Content document) throws IOException {
        XiHeaders.set(
                target.message(),
                own.toBuilder()
                        .receiverInterface(result.interfaces().get(position))
                        .build());
        try (InputStream in = document.open()) {
            Bodies.set(target.message(), Bodies.spool(target.exchange()).add(in));
        }
        MapStep.setType(target.message(), "application/xml");
    }
}
