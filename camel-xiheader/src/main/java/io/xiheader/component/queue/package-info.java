// SPDX-License-Identifier: Apache-2.0
/** The queue's options. */
@NullMarked
package io.xiheader.component.queue;

import org.jspecify.annotations.NullMarked;
