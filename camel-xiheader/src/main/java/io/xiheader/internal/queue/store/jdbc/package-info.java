// SPDX-License-Identifier: Apache-2.0
/** Connections, the schema and its migration, and what differs between SQLite and PostgreSQL. */
@NullMarked
package io.xiheader.internal.queue.store.jdbc;

import org.jspecify.annotations.NullMarked;
