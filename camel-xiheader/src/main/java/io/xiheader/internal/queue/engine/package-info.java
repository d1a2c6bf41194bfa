// SPDX-License-Identifier: Apache-2.0
/** Wires the queue's parts together, and runs its threads. */
@NullMarked
package io.xiheader.internal.queue.engine;

import org.jspecify.annotations.NullMarked;
