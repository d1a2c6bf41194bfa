// SPDX-License-Identifier: Apache-2.0
/** What the XI server, its hosts and the client share. */
@NullMarked
package io.xiheader.internal.http;

import org.jspecify.annotations.NullMarked;
