// SPDX-License-Identifier: Apache-2.0
/** Throughput and latency of durable queues. */
@NullMarked
package io.xiheader.internal.benchmarks.queue;

import org.jspecify.annotations.NullMarked;
