// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.internal.queue.engine.TestStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class SqliteContractTest extends StoreContract {
    @TempDir
    static Path folder;

    @Override
    TestStore newStore() throws IOException {
        return TestStore.sqlite(Files.createTempDirectory(folder, "store"));
    }
}
