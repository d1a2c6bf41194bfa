// SPDX-License-Identifier: Apache-2.0
/** The operations that edit and try the rules. */
@NullMarked
package io.xiheader.internal.console.rules;

import org.jspecify.annotations.NullMarked;
