// SPDX-License-Identifier: Apache-2.0
/** Events that wait to be turned into alerts. */
@NullMarked
package io.xiheader.internal.queue.store.outbox;

import org.jspecify.annotations.NullMarked;
