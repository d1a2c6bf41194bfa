// SPDX-License-Identifier: Apache-2.0
/** Priority rules, and the decision which of them applies. Plain Java. */
@NullMarked
package io.xiheader.priority;

import org.jspecify.annotations.NullMarked;
