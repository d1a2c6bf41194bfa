// SPDX-License-Identifier: Apache-2.0
/** Java mappings. */
@NullMarked
package io.xiheader.internal.mapping.program;

import org.jspecify.annotations.NullMarked;
