// SPDX-License-Identifier: Apache-2.0
/** Turns events into alerts, and sends those through a queue of their own. */
@NullMarked
package io.xiheader.internal.alert;

import org.jspecify.annotations.NullMarked;
