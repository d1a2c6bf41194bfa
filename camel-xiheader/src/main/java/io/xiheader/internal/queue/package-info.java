// SPDX-License-Identifier: Apache-2.0
/** What the Camel glue hands to the queue and gets from it. {@code engine.QueueEngine} is the way in. */
@NullMarked
package io.xiheader.internal.queue;

import org.jspecify.annotations.NullMarked;
