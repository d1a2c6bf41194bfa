// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.internal.queue.store.jdbc.WatchedDatabase;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** An engine without threads on a {@link WatchedDatabase}. */
public abstract class WatchedTestSupport {
    @TempDir
    Path folder;

    public WatchedDatabase database;

    public final Rig rig = new Rig(options -> {
        database = new WatchedDatabase(folder);
        return new QueueEngine(database, options);
    });

    @AfterEach
    void closingLeavesNoConnection() {
        rig.close();
        if (database != null) {
            assertThat(database.open).isEmpty();
        }
    }
}
