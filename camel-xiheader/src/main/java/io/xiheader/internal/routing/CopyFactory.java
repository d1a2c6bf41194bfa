// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.routing;

import io.xiheader.header.Address;
import io.xiheader.header.HeaderField;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageId;
import io.xiheader.header.QualityOfService;
import io.xiheader.header.XiHeader;
import io.xiheader.routing.Copy;
import io.xiheader.routing.Mappings;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.RoutingException;
import io.xiheader.routing.RoutingException.Kind;
import io.xiheader.routing.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes the copies of one message: one for each pair of receiver and interface, with its own header. */
final class CopyFactory {
    private static final int QUEUE_ID_LENGTH = 16;

    private final Router router;
    private final XiHeader original;

    private record Destination(String receiver, InterfaceName receiverInterface) {}

    private record Way(Mappings mappings, boolean inOrder) {}

    CopyFactory(Router router, XiHeader original) {
        this.router = router;
        this.original = original;
    }

    /** A copy with the sender's interface and no mapping. */
    Copy plain(Receiver receiver, boolean onlyCopy) {
        Destination destination = new Destination(receiver.name(), original.senderInterface());
        return new Copy(header(destination, !onlyCopy, false), receiver.name(), "", "");
    }

    /**
     * The copies for these targets, in their order.
     *
     * @param chosen the entry that gave the targets; null if the message named them
     */
    List<Copy> of(List<Target> targets, @Nullable CompiledEntry chosen, boolean byDefault) {
        Map<Destination, Way> ways = ways(targets);
        Map<String, Integer> ordered = new HashMap<>();
        ways.forEach((destination, way) -> ordered.merge(destination.receiver(), way.inOrder() ? 1 : 0, Integer::sum));
        CompiledEntry.Digests entry = chosen == null ? new CompiledEntry.Digests("", "") : chosen.digests();
        Address addressed = router.parties().normalize(original.receiver());
        List<Copy> copies = new ArrayList<>(ways.size());
        ways.forEach((destination, way) -> {
            boolean sequenced = way.inOrder()
                    && ordered.getOrDefault(destination.receiver(), 0) > 1
                    && original.qualityOfService() == QualityOfService.EXACTLY_ONCE;
            CopyReference reference = new CopyReference(
                    entry.match(),
                    entry.content(),
                    CopyReference.digests(TargetMappings.withoutNone(way.mappings())),
                    byDefault,
                    sequenced,
                    addressed);
            copies.add(new Copy(
                    header(destination, ways.size() > 1, sequenced),
                    destination.receiver(),
                    reference.toString(),
                    chosen == null ? "" : chosen.entry.name()));
        });
        return Collections.unmodifiableList(copies);
    }

    private Map<Destination, Way> ways(List<Target> targets) {
        InterfaceName sent = original.senderInterface();
        Map<Destination, Way> ways = new LinkedHashMap<>();
        for (Target target : targets) {
            ways.compute(
                    new Destination(target.receiver(), target.interfaceFor(sent)),
                    (destination, way) -> way == null
                            ? new Way(TargetMappings.merge(Mappings.EMPTY, target, original), target.inOrder())
                            : new Way(
                                    TargetMappings.merge(way.mappings(), target, original),
                                    way.inOrder() || target.inOrder()));
        }
        if (ways.size() > 1 && original.isBestEffort()) {
            throw new RoutingException(
                    Kind.SEVERAL_RECEIVERS,
                    "A synchronous call needs exactly one receiver, but " + router.describe(original) + " has "
                            + targets.stream().map(Target::describe).distinct().collect(Collectors.joining(", ")));
        }
        return ways;
    }

    // Receivers check ids for duplicates across releases: what the two derived values are made of must never change.
    private XiHeader header(Destination destination, boolean oneOfSeveral, boolean sequenced) {
        InterfaceName name = destination.receiverInterface();
        Receiver receiver = router.required(destination.receiver());
        XiHeader.Builder copy = original.toBuilder()
                .receiver(router.parties().expectedBy(receiver))
                .receiverInterface(name);
        if (!original.has(HeaderField.ORIGINAL_MESSAGE_ID)) {
            copy.set(HeaderField.ORIGINAL_MESSAGE_ID, original.get(HeaderField.MESSAGE_ID));
        }
        // A system knows the ids that it has sent, and would drop a copy under one of them as a duplicate.
        if (oneOfSeveral || receiver.address().equals(router.parties().normalize(original.sender()))) {
            copy.messageId(MessageId.derivedFrom(
                    original.messageId().normalized(), destination.receiver(), name.namespace(), name.name()));
        }
        if (sequenced) {
            String digits = MessageId.derivedFrom(original.messageId().normalized(), destination.receiver())
                    .normalized()
                    .replace("-", "");
            copy.qualityOfService(QualityOfService.EXACTLY_ONCE_IN_ORDER)
                    .queueId(digits.substring(digits.length() - QUEUE_ID_LENGTH).toUpperCase(Locale.ROOT));
        }
        return copy.build();
    }
}
