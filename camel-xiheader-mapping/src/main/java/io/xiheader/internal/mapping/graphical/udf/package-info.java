// SPDX-License-Identifier: Apache-2.0
/** Compiles and calls the Java user functions of a message mapping. */
@NullMarked
package io.xiheader.internal.mapping.graphical.udf;

import org.jspecify.annotations.NullMarked;
