// SPDX-License-Identifier: Apache-2.0
/** The routes that the command line and the starter run. */
@NullMarked
package io.xiheader.internal.routes;

import org.jspecify.annotations.NullMarked;
