/** Measures the component beside stock Camel. Start it with {@code benchmarks/run}. */
@NullMarked
package io.xiheader.benchmarks;

import org.jspecify.annotations.NullMarked;
