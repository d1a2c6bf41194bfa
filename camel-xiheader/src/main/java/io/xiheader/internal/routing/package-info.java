// SPDX-License-Identifier: Apache-2.0
/** Receiver determination: applies the routing entries to a message, and makes its copies. */
@NullMarked
package io.xiheader.internal.routing;

import org.jspecify.annotations.NullMarked;
