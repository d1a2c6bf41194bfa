// SPDX-License-Identifier: Apache-2.0
/** The {@code xiheader} command. Its subcommands are in the packages below, by what they work on. */
@NullMarked
package io.xiheader.internal.cli;

import org.jspecify.annotations.NullMarked;
