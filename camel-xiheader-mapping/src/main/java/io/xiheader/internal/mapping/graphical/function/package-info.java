// SPDX-License-Identifier: Apache-2.0
/** PI's standard functions. */
@NullMarked
package io.xiheader.internal.mapping.graphical.function;

import org.jspecify.annotations.NullMarked;
