// SPDX-License-Identifier: Apache-2.0
/** Operation mappings: programs in a row, for a request and its answers. */
@NullMarked
package io.xiheader.internal.mapping.operation;

import org.jspecify.annotations.NullMarked;
