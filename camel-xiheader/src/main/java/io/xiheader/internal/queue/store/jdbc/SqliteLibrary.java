// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.jdbc;

import io.xiheader.internal.content.TempFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlite.SQLiteJDBCLoader;

/**
 * Loads SQLite's native library so that a killed process leaves no copy of it. The driver unpacks one for each process,
 * and deletes it only at an orderly exit. Here it goes to a folder that is deleted once the library is loaded; Windows
 * refuses that, and there a later start removes it with the other {@link TempFiles}.
 */
final class SqliteLibrary {
    private static final Logger LOG = LoggerFactory.getLogger(SqliteLibrary.class);
    private static final String FOLDER_PROPERTY = "org.sqlite.tmpdir";

    private static boolean loaded;

    private SqliteLibrary() {}

    static synchronized void load() {
        if (loaded) {
            return;
        }
        loaded = true;
        String chosen = System.getProperty(FOLDER_PROPERTY);
        try {
            Path folder = Files.createTempDirectory(
                    chosen == null ? TempFiles.folder() : Path.of(chosen), TempFiles.prefix() + "sqlite");
            folder.toFile().deleteOnExit();
            System.setProperty(FOLDER_PROPERTY, folder.toString());
            try {
                SQLiteJDBCLoader.initialize();
            } finally {
                FileUtils.deleteQuietly(folder.toFile());
            }
        } catch (Exception e) {
            LOG.debug("The first connection will load SQLite's library, or say why it cannot", e);
        } finally {
            if (chosen == null) {
                System.clearProperty(FOLDER_PROPERTY);
            } else {
                System.setProperty(FOLDER_PROPERTY, chosen);
            }
        }
    }
}
