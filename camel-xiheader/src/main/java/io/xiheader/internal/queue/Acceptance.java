// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue;

/**
 * The answer to a {@link Submission}. Only {@link #ACCEPTED} has stored anything. After any answer but that and {@link
 * #REPEAT}, the caller submits the message again under a derived id. Such an answer keeps the taken id for a new {@code
 * duplicateWindow}; otherwise a repeat could find it free, and be stored a second time.
 */
public enum Acceptance {
    ACCEPTED,
    /** The same queue, sender and place hold the id, with the same content. */
    REPEAT,
    /** The same queue, sender and place hold the id, with other content. */
    OTHER_CONTENT,
    /** Another queue, sender or place holds the id, and neither of the next two answers applies. */
    TAKEN,
    /** The same queue and sender hold the id, with the same content, at another place. */
    TAKEN_BY_EQUAL,
    /** The same sender and place hold the id, with the same content, in another queue. */
    IN_OTHER_QUEUE
}
