// SPDX-License-Identifier: Apache-2.0
/** The failure of a delivery. */
@NullMarked
package io.xiheader.component.delivery;

import org.jspecify.annotations.NullMarked;
