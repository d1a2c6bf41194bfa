// SPDX-License-Identifier: Apache-2.0
/** The JSON API's requests, responses and errors. */
@NullMarked
package io.xiheader.internal.console.http;

import org.jspecify.annotations.NullMarked;
