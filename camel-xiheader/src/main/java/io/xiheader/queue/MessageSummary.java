// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import io.xiheader.header.Priority;
import io.xiheader.header.XiHeader;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A line of the message monitor: a stored copy, or an entry of the journal.
 *
 * @param number its key; later messages have higher ones
 * @param queue empty in the journal
 * @param header in the journal it may lack any field, even the id
 * @param changed when it was accepted, last attempted, restarted or ended
 * @param nextAttempt when its delay or its pause between attempts ends
 * @param error the last one, or empty
 * @param deliveringSince when the attempt began, if it is being delivered
 * @param cancelRequested whether it was cancelled during that attempt. It counts as delivered if the attempt succeeds,
 *     and as cancelled otherwise.
 * @param heldBy the number of its sequence's head, if it is held
 */
public record MessageSummary(
        long number,
        String queue,
        String receiver,
        Priority priority,
        Status status,
        XiHeader header,
        Instant accepted,
        Instant changed,
        int attempts,
        @Nullable Instant nextAttempt,
        String error,
        @Nullable Instant deliveringSince,
        boolean cancelRequested,
        @Nullable Long heldBy) {}
