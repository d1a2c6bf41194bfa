// SPDX-License-Identifier: Apache-2.0
/** Messages in whichever wire form they were saved. */
@NullMarked
package io.xiheader.internal.format;

import org.jspecify.annotations.NullMarked;
