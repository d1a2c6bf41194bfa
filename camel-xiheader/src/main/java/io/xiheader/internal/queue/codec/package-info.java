// SPDX-License-Identifier: Apache-2.0
/** The stored forms of numbers, texts and header values. */
@NullMarked
package io.xiheader.internal.queue.codec;

import org.jspecify.annotations.NullMarked;
