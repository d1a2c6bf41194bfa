// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** An engine without threads on a {@link WatchedDatabase}. */
abstract class WatchedTestSupport {
    @TempDir
    Path folder;

    WatchedDatabase database;

    final Rig rig = new Rig(options -> {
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
