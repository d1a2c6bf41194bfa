// SPDX-License-Identifier: Apache-2.0
/** The XI header on a Camel message, and the failure of a step. */
@NullMarked
package io.xiheader.component.exchange;

import org.jspecify.annotations.NullMarked;
