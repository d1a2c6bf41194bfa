// SPDX-License-Identifier: Apache-2.0
/** What log lines carry besides their text. */
@NullMarked
package io.xiheader.internal.logging;

import org.jspecify.annotations.NullMarked;
