// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

/** A refused message, with as much of its header as could be read, and how it came in. */
public record JournalEntry(MessageSummary message, MessageOrigin origin) {}
