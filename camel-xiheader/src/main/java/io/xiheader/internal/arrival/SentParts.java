// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.arrival;

import io.xiheader.header.MessageId;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import org.apache.camel.Message;

/** What a queue remembers of the parts that a mapping has split its copy into. {@code whole} is the id before the split. */
public interface SentParts {
    /** For a message that comes out of no queue. */
    SentParts NONE = new SentParts() {};

    /** A text that only an operator's edit of the copy changes. */
    default String version() throws IOException {
        return "";
    }

    /** The digests of the parts that earlier attempts have delivered, by their ids. */
    default Map<MessageId, String> delivered(MessageId whole) {
        return Map.of();
    }

    /** Notes the parts that are yet to go, since an acknowledgment can come before its part's call has returned. */
    default void begin(MessageId whole, Set<MessageId> open) {}

    /** Notes that a part is delivered. Its receiver may have left an application acknowledgment on the message. */
    default void sent(MessageId part, String digest, Message result) {}

    /** Notes that a part need not go, since it went under another id. */
    default void leftOut(MessageId part) {}

    /** Notes that no part is left. */
    default void end() {}
}
