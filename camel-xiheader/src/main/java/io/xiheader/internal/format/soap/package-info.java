// SPDX-License-Identifier: Apache-2.0
/** Plain SOAP, as PI's SOAP adapter speaks it. */
@NullMarked
package io.xiheader.internal.format.soap;

import org.jspecify.annotations.NullMarked;
