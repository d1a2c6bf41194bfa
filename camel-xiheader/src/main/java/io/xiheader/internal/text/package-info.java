// SPDX-License-Identifier: Apache-2.0
/** Checks, shortens and digests texts. */
@NullMarked
package io.xiheader.internal.text;

import org.jspecify.annotations.NullMarked;
