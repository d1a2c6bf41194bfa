// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import java.time.Instant;

/**
 * How many messages of a sender and interface the rules have ignored. Both names are empty where too many came at once
 * to keep them apart.
 */
public record IgnoredMessages(String sender, String interfaceName, long count, Instant first, Instant latest) {}
