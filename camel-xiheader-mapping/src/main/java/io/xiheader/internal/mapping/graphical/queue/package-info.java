// SPDX-License-Identifier: Apache-2.0
/** PI's queues, read value by value and computed only as far as the target asks for them. */
@NullMarked
package io.xiheader.internal.mapping.graphical.queue;

import org.jspecify.annotations.NullMarked;
