// SPDX-License-Identifier: Apache-2.0
/** Reads and copies XML documents of any size, for the formats that wrap or convert them. */
@NullMarked
package io.xiheader.internal.format.xml;

import org.jspecify.annotations.NullMarked;
