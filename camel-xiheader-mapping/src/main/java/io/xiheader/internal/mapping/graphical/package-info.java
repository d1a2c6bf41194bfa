// SPDX-License-Identifier: Apache-2.0
/** PI's graphical message mappings: loads one, and joins its parts to a mapping that runs. */
@NullMarked
package io.xiheader.internal.mapping.graphical;

import org.jspecify.annotations.NullMarked;
