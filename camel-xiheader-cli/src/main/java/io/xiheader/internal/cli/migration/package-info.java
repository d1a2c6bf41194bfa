// SPDX-License-Identifier: Apache-2.0
/** The commands that help to move from PI. */
@NullMarked
package io.xiheader.internal.cli.migration;

import org.jspecify.annotations.NullMarked;
