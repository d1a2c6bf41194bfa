// SPDX-License-Identifier: Apache-2.0
/** The SQL for searches, statistics, operators' changes and the purge. */
@NullMarked
package io.xiheader.internal.queue.store.admin;

import org.jspecify.annotations.NullMarked;
