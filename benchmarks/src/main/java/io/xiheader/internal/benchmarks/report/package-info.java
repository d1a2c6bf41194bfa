// SPDX-License-Identifier: Apache-2.0
/** Measured figures, their ratios and their chart. */
@NullMarked
package io.xiheader.internal.benchmarks.report;

import org.jspecify.annotations.NullMarked;
