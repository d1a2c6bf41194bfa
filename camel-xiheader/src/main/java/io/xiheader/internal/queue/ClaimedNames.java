// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue;

import io.xiheader.header.MessageId;
import java.util.Optional;

/** The file names that a stored copy holds. Each of its messages and receivers is a {@code holder} of one name. */
public interface ClaimedNames {
    /** For a message that comes out of no queue. */
    ClaimedNames NONE = new ClaimedNames() {};

    /** The name that an earlier attempt has claimed. */
    default Optional<String> of(MessageId holder) {
        return Optional.empty();
    }

    /**
     * Claims this name instead of any other. False if a copy that is yet to be delivered holds it.
     *
     * @param place tells the file from those in other folders and on other servers
     */
    default boolean claim(MessageId holder, String place, String name) {
        return true;
    }

    default void release(MessageId holder) {}
}
