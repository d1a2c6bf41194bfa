// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import io.xiheader.header.Priority;
import java.time.Duration;

/**
 * Something that happened to a copy, for meters.
 *
 * @param queue empty for a refused message and for a synchronous call, which ends as DELIVERED or CALL_FAILED
 * @param status WAITING when it was accepted, RETRYING after a failed attempt, or else how it ended
 * @param waited from its acceptance, or the end of its delay, to the start of this attempt or to its end
 * @param took how long the attempt took; zero if there was none
 */
public record QueueEvent(
        String queue, String receiver, Priority priority, Status status, Duration waited, Duration took) {}
