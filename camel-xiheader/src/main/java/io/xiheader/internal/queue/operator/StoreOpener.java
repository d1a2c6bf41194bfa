// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.operator;

import io.xiheader.internal.queue.store.jdbc.PostgresDatabase;
import io.xiheader.internal.queue.store.jdbc.SqliteDatabase;
import io.xiheader.queue.QueueOperator;
import java.nio.file.Path;
import java.time.Duration;
import javax.sql.DataSource;

/** What {@link QueueOperator#open} finds through {@link java.util.ServiceLoader}. */
public final class StoreOpener implements QueueOperator.Opener {
    /** It sets PostgreSQL's time limits, which are at their longest with the default lease. */
    private static final Duration LEASE = Duration.ofSeconds(30);

    public StoreOpener() {}

    @Override
    public QueueOperator open(Path dataDirectory) {
        return StoreOperator.outside(SqliteDatabase.forOperator(dataDirectory));
    }

    @Override
    public QueueOperator open(DataSource postgres) {
        return StoreOperator.outside(new PostgresDatabase(postgres, LEASE));
    }
}
