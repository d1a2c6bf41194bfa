// SPDX-License-Identifier: Apache-2.0
/** The XI protocol's options and failures, and the way to serve it on an HTTP server of one's own. */
@NullMarked
package io.xiheader.component.http;

import org.jspecify.annotations.NullMarked;
