// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue;

/**
 * The answer to a {@link Submission}. Only {@link #ACCEPTED} has stored anything. After any but the first two, the
 * message needs another id; they keep the id that is in its way for a new {@code duplicateWindow}, so that the message's
 * repeats take the same turn.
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
