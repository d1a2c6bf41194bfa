// SPDX-License-Identifier: Apache-2.0
/** The set-up of the XML parsers. */
@NullMarked
package io.xiheader.internal.xml;

import org.jspecify.annotations.NullMarked;
