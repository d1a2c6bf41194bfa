// SPDX-License-Identifier: Apache-2.0
/** The rules in force. */
@NullMarked
package io.xiheader.component.routing;

import org.jspecify.annotations.NullMarked;
