// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

/** One receiver in one queue. */
public record LaneKey(String queue, String receiver) {}
