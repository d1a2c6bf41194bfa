// SPDX-License-Identifier: Apache-2.0
/** Keeps those fields of a source document that a mapping reads, and gives their queues. */
@NullMarked
package io.xiheader.internal.mapping.graphical.source;

import org.jspecify.annotations.NullMarked;
