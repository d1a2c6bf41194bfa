// SPDX-License-Identifier: Apache-2.0
/** Short jobs on one message, timed with JMH. */
@NullMarked
package io.xiheader.internal.benchmarks.jobs;

import org.jspecify.annotations.NullMarked;
