// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class SqliteContractTest extends StoreContract {
    @TempDir
    static Path folder;

    @Override
    Store newStore() throws IOException {
        return Store.sqlite(Files.createTempDirectory(folder, "store"));
    }
}
