// SPDX-License-Identifier: Apache-2.0
/** Delivers to receivers whose endpoint is http: or https:, through camel-http. */
@NullMarked
package io.xiheader.internal.http.receiver;

import org.jspecify.annotations.NullMarked;
