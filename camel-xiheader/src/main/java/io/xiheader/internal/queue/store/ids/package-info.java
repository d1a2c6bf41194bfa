// SPDX-License-Identifier: Apache-2.0
/** What spares the duplicate check most of its queries. */
@NullMarked
package io.xiheader.internal.queue.store.ids;

import org.jspecify.annotations.NullMarked;
