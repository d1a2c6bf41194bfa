// SPDX-License-Identifier: Apache-2.0
/** The HTTP servers on which the XI server and the console run. */
@NullMarked
package io.xiheader.internal.http.host;

import org.jspecify.annotations.NullMarked;
