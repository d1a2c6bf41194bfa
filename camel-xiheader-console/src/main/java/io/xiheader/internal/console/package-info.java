// SPDX-License-Identifier: Apache-2.0
/** Serves the console's pages, and hands each call of the API to its operation. */
@NullMarked
package io.xiheader.internal.console;

import org.jspecify.annotations.NullMarked;
