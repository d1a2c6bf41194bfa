// SPDX-License-Identifier: Apache-2.0
/** Reads the files of a message mapping, as PI and Cloud Integration store them. */
@NullMarked
package io.xiheader.internal.mapping.graphical.model;

import org.jspecify.annotations.NullMarked;
