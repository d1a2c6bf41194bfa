// SPDX-License-Identifier: Apache-2.0
/** The REST adapter's conversion between JSON and XML. */
@NullMarked
package io.xiheader.internal.format.json;

import org.jspecify.annotations.NullMarked;
