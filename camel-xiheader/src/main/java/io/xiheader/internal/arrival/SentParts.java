// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.arrival;

import io.xiheader.content.Documents;
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageId;
import io.xiheader.internal.queue.ClaimedNames;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/** What a queue remembers of the parts that a mapping has split its copy into. {@code whole} is the id before the split. */
public interface SentParts {
    /** For a message that comes out of no queue. */
    SentParts NONE = new SentParts() {};

    /** What the mapping has given. The interfaces are those of {@code Message1}, {@code Message2} and so on. */
    record Result(Documents documents, List<InterfaceName> interfaces, DynamicConfiguration dynamicConfiguration) {}

    /**
     * What earlier attempts have done with the parts.
     *
     * @param mayHaveArrived those that are delivered, and those whose call has failed in a way that leaves it open
     */
    record Earlier(Set<MessageId> delivered, Set<MessageId> mayHaveArrived) {}

    /** The names of the files that the copy, or its parts, are written to. */
    default ClaimedNames fileNames() {
        return ClaimedNames.NONE;
    }

    default Earlier earlier(MessageId whole) {
        return new Earlier(Set.of(), Set.of());
    }

    /** The result that earlier attempts have sent from, unless an operator has edited the copy since. */
    default Optional<Result> kept(MessageId whole) throws IOException {
        return Optional.empty();
    }

    /** Stores the result, before any of its parts goes. */
    default void keep(MessageId whole, Result result) throws IOException {}

    /**
     * Notes the parts that are yet to go, since an acknowledgment can come before its part's call has returned. The first
     * counts as one that may have arrived.
     */
    default void begin(MessageId whole, List<MessageId> open) {}

    /**
     * Notes that a part is delivered, and that the next may have arrived from now on. The receiver may have left an
     * application acknowledgment on the message.
     */
    default void sent(MessageId part, @Nullable MessageId next, Message result) {}

    /** Notes that a part has surely not arrived. */
    default void notSent(MessageId part) {}

    /** Notes that no part is left. */
    default void end() {}
}
