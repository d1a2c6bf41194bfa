// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

/** One receiver in one queue. */
record LaneKey(String queue, String receiver) {}
