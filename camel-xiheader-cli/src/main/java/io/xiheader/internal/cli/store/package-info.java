// SPDX-License-Identifier: Apache-2.0
/** The commands that work on a store. */
@NullMarked
package io.xiheader.internal.cli.store;

import org.jspecify.annotations.NullMarked;
