// SPDX-License-Identifier: Apache-2.0
/** Stylesheets that call Java or EXSLT, on Xalan, and XSLT 2.0 and 3.0, on Saxon. */
@NullMarked
package io.xiheader.internal.mapping.xslt;

import org.jspecify.annotations.NullMarked;
