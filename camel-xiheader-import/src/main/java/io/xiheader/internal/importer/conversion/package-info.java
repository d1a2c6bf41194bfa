// SPDX-License-Identifier: Apache-2.0
/** Translates the content conversion of PI's file channels. */
@NullMarked
package io.xiheader.internal.importer.conversion;

import org.jspecify.annotations.NullMarked;
