// SPDX-License-Identifier: Apache-2.0
/** The names of the wire forms. */
@NullMarked
package io.xiheader.component.format;

import org.jspecify.annotations.NullMarked;
