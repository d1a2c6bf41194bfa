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
        String error) {}
