// SPDX-License-Identifier: Apache-2.0
/** The command that runs one mapping, and the comparison of a mapped document with the one that PI sent. */
@NullMarked
package io.xiheader.internal.cli.mapping;

import org.jspecify.annotations.NullMarked;
