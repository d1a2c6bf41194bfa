// SPDX-License-Identifier: Apache-2.0
/** Decides in memory which copy goes next, and runs the attempts. */
@NullMarked
package io.xiheader.internal.queue.dispatch;

import org.jspecify.annotations.NullMarked;
