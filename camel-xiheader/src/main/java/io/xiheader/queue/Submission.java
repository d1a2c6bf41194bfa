// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import io.xiheader.content.Documents;
import io.xiheader.header.MessageId;
import java.util.List;

/**
 * A message to be stored. It is a repeat if queue, sender and original id were seen before.
 *
 * @param sender any text that tells senders apart
 * @param copies one for each receiver; with none, only the id is remembered
 * @param documents stored once, for all copies
 */
public record Submission(String queue, String sender, MessageId originalId, List<Copy> copies, Documents documents) {
    public Submission {
        copies = List.copyOf(copies);
    }

    /** An id that is only to be remembered. */
    public static Submission ofId(String queue, String sender, MessageId id) {
        return new Submission(queue, sender, id, List.of(), Documents.NONE);
    }
}
