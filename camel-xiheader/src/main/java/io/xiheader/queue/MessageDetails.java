// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import io.xiheader.content.Documents;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of a message.
 *
 * @param copy as it was accepted, with the rules that decided
 * @param documents null once they are purged, and in the journal
 * @param attempts the latest ones, oldest first
 */
public record MessageDetails(
        MessageSummary summary,
        Copy copy,
        @Nullable Documents documents,
        List<Attempt> attempts,
        List<Received> acknowledgments) {

    /**
     * One attempt, by when it ended.
     *
     * @param error empty if it delivered the message
     * @param note what is worth knowing about a delivery, or empty
     */
    public record Attempt(int number, Instant time, String error, String note) {}

    /** An acknowledgment, and when it came. */
    public record Received(Instant time, Acknowledgment acknowledgment) {}
}
