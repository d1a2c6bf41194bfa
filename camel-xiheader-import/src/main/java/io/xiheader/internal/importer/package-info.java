// SPDX-License-Identifier: Apache-2.0
/** Turns exports of PI's Integration Directory into a rules file. */
@NullMarked
package io.xiheader.internal.importer;

import org.jspecify.annotations.NullMarked;
