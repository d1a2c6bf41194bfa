// SPDX-License-Identifier: Apache-2.0
/** The XI client. */
@NullMarked
package io.xiheader.internal.http.client;

import org.jspecify.annotations.NullMarked;
