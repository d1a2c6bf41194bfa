// SPDX-License-Identifier: Apache-2.0
/** Measures the component beside stock Camel. */
@NullMarked
package io.xiheader.internal.benchmarks;

import org.jspecify.annotations.NullMarked;
