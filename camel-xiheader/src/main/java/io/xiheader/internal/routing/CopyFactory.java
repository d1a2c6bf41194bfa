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
record CopyFactory(Router router, XiHeader original) {
    private static final int QUEUE_ID_LENGTH = 16;

    private record Destination(String receiver, InterfaceName receiverInterface) {}

    private record Handling(Mappings mappings, boolean inOrder) {}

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
    List<Copy> of(
            List<Target> targets, @Nullable CompiledEntry chosen, boolean byDefault, Map<String, List<String>> search) {
        Map<Destination, Handling> handlings = handlings(targets);
        Map<String, Integer> ordered = new HashMap<>();
        handlings.forEach((destination, handling) ->
                ordered.merge(destination.receiver(), handling.inOrder() ? 1 : 0, Integer::sum));
        Address addressed = router.parties().normalize(original.receiver());
        List<Copy> copies = new ArrayList<>(handlings.size());
        handlings.forEach((destination, handling) -> {
            boolean putInOrder = handling.inOrder()
                    && ordered.getOrDefault(destination.receiver(), 0) > 1
                    && original.qualityOfService() == QualityOfService.EXACTLY_ONCE;
            CopyReference reference = new CopyReference(
                    chosen == null ? "" : chosen.matchDigest,
                    chosen == null ? "" : chosen.contentDigest(),
                    CopyReference.digests(handling.mappings()),
                    byDefault,
                    putInOrder,
                    addressed);
            copies.add(new Copy(
                    header(destination, handlings.size() > 1, putInOrder),
                    destination.receiver(),
                    reference.toString(),
                    chosen == null ? "" : chosen.entry.name(),
                    search));
        });
        return Collections.unmodifiableList(copies);
    }

    private Map<Destination, Handling> handlings(List<Target> targets) {
        InterfaceName sent = original.senderInterface();
        Map<Destination, Handling> handlings = new LinkedHashMap<>();
        for (Target target : targets) {
            handlings.compute(
                    new Destination(target.receiver(), target.interfaceFor(sent)),
                    (destination, handling) -> handling == null
                            ? new Handling(TargetMappings.merge(Mappings.EMPTY, target, original), target.inOrder())
                            : new Handling(
                                    TargetMappings.merge(handling.mappings(), target, original),
                                    handling.inOrder() || target.inOrder()));
        }
        if (handlings.size() > 1 && original.isBestEffort()) {
            throw new RoutingException(
                    Kind.SEVERAL_RECEIVERS,
                    "A synchronous call needs exactly one receiver, but " + router.describe(original) + " has "
                            + targets.stream().map(Target::describe).distinct().collect(Collectors.joining(", ")));
        }
        return handlings;
    }

    // Receivers detect duplicates across releases, so the inputs of the derived message id and queue id
    // must never change.
    private XiHeader header(Destination destination, boolean oneOfSeveral, boolean putInOrder) {
        InterfaceName name = destination.receiverInterface();
        // A message that could never be delivered is refused while its sender can still be told.
        router.required(destination.receiver(), destination.receiverInterface());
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
        if (putInOrder) {
            String digits = MessageId.derivedFrom(original.messageId().normalized(), destination.receiver())
                    .normalized()
                    .replace("-", "");
            copy.qualityOfService(QualityOfService.EXACTLY_ONCE_IN_ORDER)
                    .queueId(digits.substring(digits.length() - QUEUE_ID_LENGTH).toUpperCase(Locale.ROOT));
        }
        return copy.build();
    }
}
