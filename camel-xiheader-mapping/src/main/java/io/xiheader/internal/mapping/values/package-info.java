// SPDX-License-Identifier: Apache-2.0
/** Value mappings from CSV files. */
@NullMarked
package io.xiheader.internal.mapping.values;

import org.jspecify.annotations.NullMarked;
