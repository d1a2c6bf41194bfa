// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.jdbc;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.sqlite.ProgressHandler;

/** A real SQLite store that counts what is done to it, and fails when it is told to. */
public final class WatchedDatabase extends Database {
    /** Of SQLite's virtual machine. */
    public final AtomicLong steps = new AtomicLong();

    public final AtomicInteger commits = new AtomicInteger();
    public final Set<SqlSession> open = ConcurrentHashMap.newKeySet();
    public volatile boolean refusesCommits;

    private final Database real;

    public WatchedDatabase(Database real) {
        this.real = real;
    }

    public WatchedDatabase(Path folder) {
        this(SqliteDatabase.forEngine(folder));
    }

    @Override
    public SqlSession connect() throws SQLException {
        SqlSession session = real.connect();
        ProgressHandler.setHandler(session.connection, 1, new ProgressHandler() {
            @Override
            protected int progress() {
                steps.incrementAndGet();
                return 0;
            }
        });
        open.add(session);
        return session;
    }

    @Override
    public void disconnect(SqlSession session) {
        open.remove(session);
        real.disconnect(session);
    }

    @Override
    public boolean isShared() {
        return false;
    }

    @Override
    public String now() {
        return real.now();
    }

    @Override
    public void begin(SqlSession session) throws SQLException {
        real.begin(session);
    }

    @Override
    public void commit(SqlSession session) throws SQLException {
        if (refusesCommits) {
            throw new SQLException("disk I/O error");
        }
        real.commit(session);
        commits.incrementAndGet();
    }

    @Override
    boolean hasTables(SqlSession session) throws SQLException {
        return real.hasTables(session);
    }

    @Override
    void createTables(SqlSession session) throws SQLException {
        real.createTables(session);
    }

    @Override
    void migrate(SqlSession session) throws SQLException {
        real.migrate(session);
    }

    @Override
    public void close() {
        super.close();
        real.close();
    }
}
