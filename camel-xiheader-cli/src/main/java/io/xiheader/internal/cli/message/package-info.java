// SPDX-License-Identifier: Apache-2.0
/** The commands that work on one saved message. */
@NullMarked
package io.xiheader.internal.cli.message;

import org.jspecify.annotations.NullMarked;
