// SPDX-License-Identifier: Apache-2.0
/** The XI server. */
@NullMarked
package io.xiheader.internal.http.server;

import org.jspecify.annotations.NullMarked;
