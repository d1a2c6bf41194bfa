// SPDX-License-Identifier: Apache-2.0
/** The commands that check and try a rules file. */
@NullMarked
package io.xiheader.internal.cli.rules;

import org.jspecify.annotations.NullMarked;
