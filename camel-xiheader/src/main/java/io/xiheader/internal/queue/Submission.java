// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue;

import io.xiheader.content.Documents;
import io.xiheader.header.MessageId;
import io.xiheader.queue.Copy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A message to be stored. In the whole store, its id and hop belong to one holder: a queue, a sender and a place.
 *
 * @param sender any text that tells senders apart
 * @param copies one for each receiver; with none, the submission only takes the id, and its queue may have any name
 * @param documents stored once, for all copies
 * @param conflictsWith the id under which this message came, if its copies are to be kept as conflicts
 */
public record Submission(
        String queue,
        String sender,
        MessageId id,
        Identity identity,
        List<Copy> copies,
        Documents documents,
        @Nullable MessageId conflictsWith) {
    public Submission {
        copies = List.copyOf(copies);
    }

    public Submission(
            String queue, String sender, MessageId id, Identity identity, List<Copy> copies, Documents documents) {
        this(queue, sender, id, identity, copies, documents, null);
    }

    /** A message that its id alone identifies, such as an acknowledgment of our own. */
    public Submission(String queue, String sender, MessageId id, List<Copy> copies, Documents documents) {
        this(queue, sender, id, new Identity(0, "", Digest.NONE), copies, documents);
    }

    /** Takes the id, and stores no message. */
    public static Submission ofId(String queue, String sender, MessageId id, Identity identity) {
        return new Submission(queue, sender, id, identity, List.of(), Documents.NONE);
    }

    /**
     * What tells a repeat from another message under the same id.
     *
     * @param hop how many queues the message has come out of
     * @param place which of an arrival's messages it is, in any words; empty for the arrival itself
     */
    public record Identity(int hop, String place, Digest digest) {
        public Identity {
            if (hop < 0) {
                throw new IllegalArgumentException("The hop is " + hop + ", but must not be negative");
            }
        }
    }
}
