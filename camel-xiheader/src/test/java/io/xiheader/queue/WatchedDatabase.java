// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.sqlite.ProgressHandler;

/** A real SQLite store that counts what is done to it, and fails when it is told to. */
final class WatchedDatabase extends Database {
    /** Of SQLite's virtual machine. */
    final AtomicLong steps = new AtomicLong();

    final AtomicInteger commits = new AtomicInteger();
    final Set<Session> open = ConcurrentHashMap.newKeySet();
    volatile boolean refusesCommits;

    private final Database real;

    WatchedDatabase(Database real) {
        this.real = real;
    }

    WatchedDatabase(Path folder) {
        this(SqliteDatabase.forEngine(folder));
    }

    @Override
    Session connect() throws SQLException {
        Session session = real.connect();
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
    void disconnect(Session session) {
        open.remove(session);
        real.disconnect(session);
    }

    @Override
    boolean isShared() {
        return false;
    }

    @Override
    String now() {
        return real.now();
    }

    @Override
    void begin(Session session) throws SQLException {
        real.begin(session);
    }

    @Override
    void commit(Session session) throws SQLException {
        if (refusesCommits) {
            throw new SQLException("disk I/O error");
        }
        real.commit(session);
        commits.incrementAndGet();
    }

    @Override
    boolean hasTables(Session session) throws SQLException {
        return real.hasTables(session);
    }

    @Override
    void createTables(Session session) throws SQLException {
        real.createTables(session);
    }

    @Override
    void migrate(Session session) throws SQLException {
        real.migrate(session);
    }

    @Override
    void close() {
        super.close();
        real.close();
    }
}
