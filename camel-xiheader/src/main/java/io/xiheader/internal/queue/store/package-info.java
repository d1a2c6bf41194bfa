// SPDX-License-Identifier: Apache-2.0
/** The queue's tables, and the statements that accept and deliver messages. All SQL is in this package or below it. */
@NullMarked
package io.xiheader.internal.queue.store;

import org.jspecify.annotations.NullMarked;
