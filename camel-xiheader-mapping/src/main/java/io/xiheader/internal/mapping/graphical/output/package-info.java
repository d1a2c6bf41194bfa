// SPDX-License-Identifier: Apache-2.0
/** Makes the target document, top-down, from the queues of its fields. */
@NullMarked
package io.xiheader.internal.mapping.graphical.output;

import org.jspecify.annotations.NullMarked;
