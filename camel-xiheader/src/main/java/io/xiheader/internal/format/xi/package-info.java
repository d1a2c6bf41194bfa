// SPDX-License-Identifier: Apache-2.0
/** Reads and writes the XI protocol's wire form: a SOAP envelope, with the documents as MIME parts. */
@NullMarked
package io.xiheader.internal.format.xi;

import org.jspecify.annotations.NullMarked;
