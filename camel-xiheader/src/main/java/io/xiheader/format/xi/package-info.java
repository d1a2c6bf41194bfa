// SPDX-License-Identifier: Apache-2.0
/** What the SOAP envelope of an XI message says, such as the error in a receiver's answer. */
@NullMarked
package io.xiheader.format.xi;

import org.jspecify.annotations.NullMarked;
