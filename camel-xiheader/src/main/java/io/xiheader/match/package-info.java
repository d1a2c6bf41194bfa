// SPDX-License-Identifier: Apache-2.0
/** Patterns over header fields: which is more specific, and which conflict. Plain Java. */
@NullMarked
package io.xiheader.match;

import org.jspecify.annotations.NullMarked;
