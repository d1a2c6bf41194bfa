// SPDX-License-Identifier: Apache-2.0
/** PI's adapter-specific message attributes: their names, who fills them, and the variables that read them. */
@NullMarked
package io.xiheader.internal.attributes;

import org.jspecify.annotations.NullMarked;
