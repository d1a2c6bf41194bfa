// SPDX-License-Identifier: Apache-2.0
/** Receiver determination: its model and its results. Plain Java. */
@NullMarked
package io.xiheader.routing;

import org.jspecify.annotations.NullMarked;
