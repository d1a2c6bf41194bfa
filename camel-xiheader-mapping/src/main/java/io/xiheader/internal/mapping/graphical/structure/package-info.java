// SPDX-License-Identifier: Apache-2.0
/** The order and the occurrences of target fields, from a schema or from the program that PI generated. */
@NullMarked
package io.xiheader.internal.mapping.graphical.structure;

import org.jspecify.annotations.NullMarked;
