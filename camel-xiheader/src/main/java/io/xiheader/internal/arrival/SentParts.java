// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.arrival;

import io.xiheader.header.MessageId;
import io.xiheader.internal.queue.ClaimedNames;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import org.apache.camel.Message;

/** What a queue remembers of the parts that a mapping has split its copy into. {@code whole} is the id before the split. */
public interface SentParts {
    /** For a message that comes out of no queue. */
    SentParts NONE = new SentParts() {};

    /** A delivered part: the {@link #version} that it was made of, and the digest of its interface and bytes. */
    record Sent(String version, String digest) {}

    /** A text that only an operator's edit of the copy changes. */
    default String version() throws IOException {
        return "";
    }

    /** The names of the files that the copy, or its parts, are written to. */
    default ClaimedNames fileNames() {
        return ClaimedNames.NONE;
    }

    /** The parts that earlier attempts have delivered, by their ids. */
    default Map<MessageId, Sent> delivered(MessageId whole) {
        return Map.of();
    }

    /** Notes the parts that are yet to go, since an acknowledgment can come before its part's call has returned. */
    default void begin(MessageId whole, Set<MessageId> open) {}

    /** Notes that a part is delivered. Its receiver may have left an application acknowledgment on the message. */
    default void sent(MessageId part, Sent sent, Message result) {}

    /** Notes that no part is left. */
    default void end() {}
}
