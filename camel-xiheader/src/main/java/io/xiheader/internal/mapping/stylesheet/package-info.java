// SPDX-License-Identifier: Apache-2.0
/** Reads stylesheets, keeps them inside their folders, and runs XSLT 1.0 through JAXP. */
@NullMarked
package io.xiheader.internal.mapping.stylesheet;

import org.jspecify.annotations.NullMarked;
