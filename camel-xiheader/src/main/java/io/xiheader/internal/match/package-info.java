// SPDX-License-Identifier: Apache-2.0
/** Finds the rules that match a message, and the rules that conflict. */
@NullMarked
package io.xiheader.internal.match;

import org.jspecify.annotations.NullMarked;
