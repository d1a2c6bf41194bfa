// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.arrival;

import io.xiheader.content.Part;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageId;
import io.xiheader.internal.queue.ClaimedNames;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.camel.Message;

/** What a queue remembers of the parts that a mapping has split its copy into. {@code whole} is the id before the split. */
public interface SentParts {
    /** For a message that comes out of no queue. */
    SentParts NONE = new SentParts() {};

    /** What the mapping has given. The interfaces are those of {@code Message1}, {@code Message2} and so on. */
    record Result(Part envelope, List<InterfaceName> interfaces) {}

    /** The names of the files that the copy, or its parts, are written to. */
    default ClaimedNames fileNames() {
        return ClaimedNames.NONE;
    }

    /** The parts that earlier attempts have delivered. */
    default Set<MessageId> delivered(MessageId whole) {
        return Set.of();
    }

    /** Whether the last attempt ended with a part being refused for good. Otherwise a part may have arrived unnoticed. */
    default boolean wasRefused(MessageId whole) {
        return false;
    }

    /** The result that earlier attempts have sent from, unless an operator has edited the copy since. */
    default Optional<Result> kept(MessageId whole) throws IOException {
        return Optional.empty();
    }

    /** Stores the result, before any of its parts goes. */
    default void keep(MessageId whole, Result result) throws IOException {}

    /** Notes the parts that are yet to go, since an acknowledgment can come before its part's call has returned. */
    default void begin(MessageId whole, Set<MessageId> open) {}

    /** Notes that a part is delivered. Its receiver may have left an application acknowledgment on the message. */
    default void sent(MessageId part, Message result) {}

    /** Notes that a part was refused for good. */
    default void refused(MessageId part) {}

    /** Notes that no part is left. */
    default void end() {}
}
