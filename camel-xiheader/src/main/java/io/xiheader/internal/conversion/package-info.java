// SPDX-License-Identifier: Apache-2.0
/** PI's content conversion between text and XML, one record at a time. Start at {@code TextToXml} or {@code XmlToText}. */
@NullMarked
package io.xiheader.internal.conversion;

import org.jspecify.annotations.NullMarked;
