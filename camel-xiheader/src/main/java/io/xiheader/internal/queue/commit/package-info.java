// SPDX-License-Identifier: Apache-2.0
/** The write path that puts the work of many threads into one commit. */
@NullMarked
package io.xiheader.internal.queue.commit;

import org.jspecify.annotations.NullMarked;
