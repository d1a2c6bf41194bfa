// SPDX-License-Identifier: Apache-2.0
/** Buffers documents in memory or in temporary files, and reads them. */
@NullMarked
package io.xiheader.internal.content;

import org.jspecify.annotations.NullMarked;
