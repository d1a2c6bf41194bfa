// SPDX-License-Identifier: Apache-2.0
/** The steps that store messages and take them out of the queue. */
@NullMarked
package io.xiheader.internal.steps.queue;

import org.jspecify.annotations.NullMarked;
