// SPDX-License-Identifier: Apache-2.0
/** Registers the proxy API with each Camel context. */
@NullMarked
package io.xiheader.internal.proxy;

import org.jspecify.annotations.NullMarked;
