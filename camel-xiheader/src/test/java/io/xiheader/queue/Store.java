// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import java.nio.file.Path;

/** Where a test's store is: in a folder, or at a JDBC URL. */
record Store(String location) {
    static Store sqlite(Path folder) {
        return new Store(folder.toString());
    }

    static Store postgres() {
        return new Store(PostgresServer.shared().newStore());
    }

    boolean isShared() {
        return location.startsWith("jdbc:");
    }

    QueueEngine start(EngineOptions options) {
        return isShared()
                ? QueueEngine.start(PostgresServer.dataSource(location), options)
                : QueueEngine.start(Path.of(location), options);
    }

    /** An engine without threads. */
    QueueEngine open(EngineOptions options) {
        return new QueueEngine(
                isShared()
                        ? new PostgresDatabase(PostgresServer.dataSource(location), options.lease)
                        : SqliteDatabase.forEngine(Path.of(location)),
                options);
    }

    QueueOperator operator() {
        return isShared()
                ? QueueOperator.open(PostgresServer.dataSource(location))
                : QueueOperator.open(Path.of(location));
    }
}
