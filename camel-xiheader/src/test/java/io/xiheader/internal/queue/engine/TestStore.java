// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.engine;

import io.xiheader.internal.queue.PostgresServer;
import io.xiheader.internal.queue.store.jdbc.PostgresDatabase;
import io.xiheader.internal.queue.store.jdbc.SqliteDatabase;
import io.xiheader.queue.QueueOperator;
import java.nio.file.Path;

/** Where a test's store is: in a folder, or at a JDBC URL. */
public record TestStore(String location) {
    public static TestStore sqlite(Path folder) {
        return new TestStore(folder.toString());
    }

    public static TestStore postgres() {
        return new TestStore(PostgresServer.shared().newStore());
    }

    public boolean isShared() {
        return location.startsWith("jdbc:");
    }

    public QueueEngine start(EngineOptions options) {
        return isShared()
                ? QueueEngine.start(PostgresServer.dataSource(location), options)
                : QueueEngine.start(Path.of(location), options);
    }

    /** An engine without threads. */
    public QueueEngine open(EngineOptions options) {
        return new QueueEngine(
                isShared()
                        ? new PostgresDatabase(PostgresServer.dataSource(location), options.lease)
                        : SqliteDatabase.forEngine(Path.of(location)),
                options);
    }

    public QueueOperator operator() {
        return isShared()
                ? QueueOperator.open(PostgresServer.dataSource(location))
                : QueueOperator.open(Path.of(location));
    }
}
