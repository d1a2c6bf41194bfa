// SPDX-License-Identifier: Apache-2.0
/** The operations on stored messages and queues. */
@NullMarked
package io.xiheader.internal.console.monitor;

import org.jspecify.annotations.NullMarked;
