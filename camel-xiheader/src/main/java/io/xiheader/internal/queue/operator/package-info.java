// SPDX-License-Identifier: Apache-2.0
/** The implementation of {@link io.xiheader.queue.QueueOperator}. */
@NullMarked
package io.xiheader.internal.queue.operator;

import org.jspecify.annotations.NullMarked;
