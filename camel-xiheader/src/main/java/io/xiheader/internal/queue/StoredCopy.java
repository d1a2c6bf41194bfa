// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue;

import io.xiheader.content.Documents;
import io.xiheader.queue.Copy;
import java.time.Instant;

/**
 * A copy as the queue hands it out.
 *
 * @param number its place in the order of acceptance, and its key for the operator
 * @param sender as in the {@link Submission}
 * @param documents large ones are read from the store on demand
 * @param attempt counts from 1. An attempt that a crash cut short is not counted.
 */
public record StoredCopy(
        long number, String queue, String sender, Copy copy, Documents documents, Instant accepted, int attempt) {}
