// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.jdbc;

import io.xiheader.internal.content.TempFiles;
import io.xiheader.internal.queue.codec.ColumnTexts;
import io.xiheader.queue.QueueException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;
import org.sqlite.SQLiteErrorCode;

/** The embedded store: one file in write-ahead-log mode, synced at every commit. */
public final class SqliteDatabase extends Database {
    public static final String FILE = "messages.db";

    private static final int BUSY_MILLIS = 10_000;
    private static final int CACHE_KILOBYTES = 16 * 1024;
    /** Small, since a commit writes whole pages and changes only some bytes in most of them. */
    private static final int PAGE_BYTES = 2048;

    private static final int CHECKPOINT_PAGES = 16_000;

    private final Path directory;
    private @Nullable SqlSession engineLock;

    private SqliteDatabase(Path directory) {
        this.directory = directory.toAbsolutePath();
    }

    /** The store for the one engine that may use this folder. */
    public static SqliteDatabase forEngine(Path directory) {
        SqliteDatabase database = new SqliteDatabase(directory);
        database.createDirectory();
        database.engineLock = database.lock(new QueueException(
                QueueException.Kind.IN_USE,
                "Another engine is using the data folder " + database
                        + ". Stop it, choose another folder, or share a PostgreSQL store"));
        return database;
    }

    public static SqliteDatabase forOperator(Path directory) {
        SqliteDatabase database = new SqliteDatabase(directory);
        if (!Files.exists(directory.resolve(FILE))) {
            throw database.noStore();
        }
        return database;
    }

    @Override
    public boolean isShared() {
        return false;
    }

    @Override
    public String now() {
        return "CAST(unixepoch('subsec') * 1000 AS INTEGER)";
    }

    @Override
    public SqlSession connect() throws SQLException {
        SqlSession session = connect(FILE, BUSY_MILLIS);
        try {
            // In auto-commit mode the driver runs an extra check after each statement; otherwise it keeps a
            // transaction open. Committing that one in SQL avoids both, and leaves BEGIN and COMMIT to us.
            session.connection.setAutoCommit(false);
            session.execute("COMMIT");
            session.execute("PRAGMA synchronous = FULL");
            session.execute("PRAGMA fullfsync = ON");
            session.execute("PRAGMA temp_store = MEMORY");
            session.execute("PRAGMA cache_size = -" + CACHE_KILOBYTES);
            session.execute("PRAGMA wal_autocheckpoint = " + CHECKPOINT_PAGES);
            session.execute("PRAGMA journal_size_limit = " + (64 << 20));
            return session;
        } catch (SQLException e) {
            session.close();
            int code = e.getErrorCode();
            if (code == SQLiteErrorCode.SQLITE_NOTADB.code || code == SQLiteErrorCode.SQLITE_CORRUPT.code) {
                throw new QueueException(
                        QueueException.Kind.UNUSABLE_STORE,
                        directory.resolve(FILE) + " is damaged, or is no message store. It was not changed",
                        e);
            }
            throw e;
        }
    }

    @Override
    public void begin(SqlSession session) throws SQLException {
        session.update("BEGIN IMMEDIATE");
    }

    @Override
    public void commit(SqlSession session) throws SQLException {
        session.update("COMMIT");
    }

    @Override
    boolean hasTables(SqlSession session) throws SQLException {
        return session.number("SELECT count(*) FROM sqlite_schema WHERE name = 'xi_store'") > 0;
    }

    @Override
    void createTables(SqlSession session) throws SQLException {
        session.execute("PRAGMA page_size = " + PAGE_BYTES);
        session.execute("PRAGMA journal_mode = WAL");
        begin(session);
        runScript(session, "schema.sql", SqliteDatabase::respell);
        commit(session);
    }

    @Override
    void migrate(SqlSession session) throws SQLException {
        // An operator's process holds the engine's lock for as long as the migration takes.
        SqlSession lock = engineLock != null ? null : lock(usedByOlderVersion("Stop that server"));
        try {
            begin(session);
            runMigration(session, SqliteDatabase::respell);
            commit(session);
        } finally {
            if (lock != null) {
                lock.close();
            }
        }
    }

    /** A restored file has a rollback journal, with which any reader would make senders wait and fail. */
    @Override
    void prepareForEngine() {
        String mode = read(session -> session.query("PRAGMA journal_mode = WAL", row -> row.getString(1)))
                .get(0);
        if (!mode.equals("wal")) {
            throw new QueueException(
                    QueueException.Kind.UNUSABLE_STORE,
                    "The message store in " + this + " cannot have a write-ahead log. Put it on a local disk");
        }
    }

    @Override
    public void close() {
        super.close();
        if (engineLock != null) {
            engineLock.close();
        }
    }

    @Override
    public String toString() {
        return directory.toString();
    }

    private static String respell(String sql) {
        return sql.replace("bigint", "integer")
                .replace("bytea", "blob")
                .replace(" COLLATE \"C\"", "")
                .replace("/* WITHOUT ROWID */", "WITHOUT ROWID");
    }

    private void createDirectory() {
        try {
            TempFiles.createPrivateDirectory(directory);
        } catch (IOException e) {
            throw new QueueException(
                    QueueException.Kind.UNUSABLE_STORE,
                    "Cannot make the data folder " + directory + ": " + ColumnTexts.describe(e),
                    e);
        }
    }

    // SQLite's lock rather than Java's: on POSIX, a failed attempt in the same process would release a FileLock.
    private SqlSession lock(QueueException ifHeld) {
        SqlSession session = null;
        try {
            session = connect("engine.lock", 0);
            session.execute("PRAGMA journal_mode = OFF");
            session.execute("BEGIN EXCLUSIVE");
            return session;
        } catch (SQLException e) {
            if (session != null) {
                session.close();
            }
            if (e.getErrorCode() == SQLiteErrorCode.SQLITE_BUSY.code) {
                throw ifHeld;
            }
            throw new QueueException(
                    QueueException.Kind.UNUSABLE_STORE,
                    "Cannot write to the data folder " + directory + ": " + e.getMessage(),
                    e);
        }
    }

    private SqlSession connect(String file, int busyMillis) throws SQLException {
        SqliteLibrary.load();
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(busyMillis);
        config.setGetGeneratedKeys(false);
        SQLiteDataSource source = new SQLiteDataSource(config);
        source.setUrl("jdbc:sqlite:" + directory.resolve(file).toUri());
        return new SqlSession(source.getConnection(), false);
    }
}
