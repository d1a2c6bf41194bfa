// SPDX-License-Identifier: Apache-2.0
/** IDoc-XML, plain and in SOAP. */
@NullMarked
package io.xiheader.internal.format.idoc;

import org.jspecify.annotations.NullMarked;
