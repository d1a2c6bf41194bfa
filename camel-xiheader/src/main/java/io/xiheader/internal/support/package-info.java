// SPDX-License-Identifier: Apache-2.0
/** Small helpers that the Camel glue shares. */
@NullMarked
package io.xiheader.internal.support;

import org.jspecify.annotations.NullMarked;
