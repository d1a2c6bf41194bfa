// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.jdbc;

import io.xiheader.internal.content.Fsync;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;

/** Copies an SQLite store as it is at one moment, whether or not an engine is writing to it. */
public final class SqliteBackup {
    private SqliteBackup() {}

    /**
     * Writes a file that only its user can read. It gets its name once it is whole and on disk. The store is only read,
     * so one of an older format is not migrated.
     *
     * @throws FileAlreadyExistsException if the file exists, which might be the only good backup or the store itself
     */
    public static void write(Path dataDirectory, Path file) throws IOException {
        SqliteDatabase database = SqliteDatabase.forOperator(dataDirectory);
        if (Files.exists(file)) {
            throw new FileAlreadyExistsException(file.toString(), null, "it exists already; choose a new name");
        }
        Path folder = file.toAbsolutePath().resolveSibling("");
        if (!Files.isDirectory(folder)) {
            throw new IOException("There is no folder " + folder + "; make it first");
        }
        Path partial = Files.createTempFile(folder, file.getFileName() + ".", ".partial");
        try {
            copy(database, partial);
            Fsync.file(partial);
            Files.move(partial, file);
            Fsync.folder(folder);
        } catch (SQLException e) {
            throw new IOException("No backup was written: " + e.getMessage());
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    // One read transaction. SQLite's backup API, in contrast, begins anew whenever another process commits.
    private static void copy(SqliteDatabase database, Path file) throws SQLException {
        SqlSession session = database.connect();
        try {
            if (!database.hasTables(session)) {
                throw database.noStore();
            }
            session.update("VACUUM INTO ?", file.toString());
        } finally {
            session.close();
        }
    }
}
