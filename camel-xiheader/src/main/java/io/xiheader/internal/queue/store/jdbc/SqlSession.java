// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A connection with its prepared statements, for one thread at a time. A local session runs each statement at once. A
 * remote one holds back all whose result is not needed yet, and sends it with the next query or the commit.
 */
public final class SqlSession {
    private static final Logger LOG = LoggerFactory.getLogger(SqlSession.class);
    private static final int MAX_STATEMENTS = 200;
    private static final int MAX_LIST = 256;

    final Connection connection;

    /** Kept only for PostgreSQL, which logs a warning for a needless rollback. */
    boolean inTransaction;

    /** The one that the connection came with, and takes back to its pool. */
    int formerNetworkTimeout;

    private final @Nullable Pipeline pipeline;
    private final Map<String, PreparedStatement> statements = new LinkedHashMap<>(64, 0.75f, true);

    public SqlSession(Connection connection, boolean remote) {
        this.connection = connection;
        this.pipeline = remote ? new Pipeline(this) : null;
    }

    /** Whether it leads to PostgreSQL, where other transactions write at the same time. */
    public boolean isRemote() {
        return pipeline != null;
    }

    /** One column of the values, as an array for PostgreSQL. There must be some. */
    public static <T> Object array(Collection<T> values, Function<T, ?> column) {
        return MergedRows.arrayOf(values.stream().map(column).toList());
    }

    /** Runs a statement that is not worth preparing. */
    public void execute(String sql) throws SQLException {
        flush();
        try (Statement statement = connection.createStatement()) {
            statement.execute(CopyState.expand(sql));
        }
    }

    /** Runs a statement now. On PostgreSQL that takes a round trip, and its rows stay locked during the next one. */
    public int update(String sql, Object... arguments) throws SQLException {
        if (pipeline == null) {
            return bind(sql, arguments).executeUpdate();
        }
        int[] count = new int[1];
        pipeline.queueWrites();
        pipeline.add(sql, Arrays.asList(arguments), statement -> count[0] = statement.getUpdateCount());
        pipeline.run();
        return count[0];
    }

    /**
     * A write whose count is not needed. It runs before the next query or update. Sent inserts may overtake other sent
     * statements. On PostgreSQL, all runs of an {@code INSERT … VALUES}, or of an {@code UPDATE} or {@code DELETE} whose
     * condition starts with {@code column = ?} and has no OR, become one, so no two of them may change the same row.
     */
    public void send(String sql, Object... arguments) throws SQLException {
        if (pipeline == null) {
            bind(sql, arguments).executeUpdate();
        } else {
            pipeline.write(sql, false, arguments);
        }
    }

    /**
     * Sends a write that must change exactly one row, because the transaction relies on what it has read of that. If
     * another node was quicker, the transaction fails and is run again.
     */
    public void require(String sql, Object... arguments) throws SQLException {
        if (pipeline != null) {
            pipeline.write(sql, true, arguments);
        } else if (update(sql, arguments) != 1) {
            throw new SQLException("A row is not as it was read");
        }
    }

    /** Takes one of the {@link PostgresLocks} before the sent statements change any row. SQLite needs none. */
    public void lock(int key) {
        if (pipeline != null) {
            pipeline.lock(key);
        }
    }

    public void flush() throws SQLException {
        if (pipeline != null) {
            pipeline.queueWrites();
            pipeline.run();
        }
    }

    /** Sends the queries that were asked, and holds back later writes. */
    public void awaitAnswers() throws SQLException {
        if (pipeline != null) {
            pipeline.run();
        }
    }

    public <T> List<T> query(String sql, Reader<T> reader, Object... arguments) throws SQLException {
        return ask(sql, reader, arguments).get();
    }

    /** A query that runs after all that was sent so far, and whose rows are needed only later. */
    public <T> Answer<T> ask(String sql, Reader<T> reader, Object... arguments) throws SQLException {
        if (pipeline != null) {
            pipeline.queueWrites();
        }
        return askAhead(sql, reader, arguments);
    }

    /** The same for a query that may overtake the sent writes, so that waiting for it locks nothing. */
    public <T> Answer<T> askAhead(String sql, Reader<T> reader, Object... arguments) throws SQLException {
        if (pipeline == null) {
            return Answer.of(readAll(bind(sql, arguments).executeQuery(), reader));
        }
        Answer<T> answer = new Answer<>(pipeline);
        pipeline.add(
                sql, Arrays.asList(arguments), statement -> answer.complete(readAll(statement.getResultSet(), reader)));
        return answer;
    }

    /** A query whose only arguments are a list, written {@code IN (...)}. */
    public <T> List<T> queryIn(String sql, Reader<T> reader, List<?> list) throws SQLException {
        if (pipeline != null) {
            pipeline.queueWrites();
        }
        return askAheadIn(sql, reader, list).get();
    }

    /** The same in the manner of {@link #askAhead}. SQLite is asked for a long list in parts. */
    public <T> Answer<T> askAheadIn(String sql, Reader<T> reader, List<?> list) throws SQLException {
        if (pipeline != null && !list.isEmpty()) {
            return askAhead(sql.replace("IN (...)", "= ANY (?)"), reader, new Object[] {MergedRows.arrayOf(list)});
        }
        List<T> results = new ArrayList<>();
        for (int from = 0; from < list.size(); from += MAX_LIST) {
            int count = Math.min(MAX_LIST, list.size() - from);
            // Repeating the last value up to a power of two keeps the number of statements small.
            Object[] arguments = new Object[count == 1 ? 1 : Integer.highestOneBit(count - 1) << 1];
            for (int i = 0; i < arguments.length; i++) {
                arguments[i] = list.get(from + Math.min(i, count - 1));
            }
            results.addAll(query(sql.replace("...", "?" + ",?".repeat(arguments.length - 1)), reader, arguments));
        }
        return Answer.of(results);
    }

    public List<Long> numbers(String sql, Object... arguments) throws SQLException {
        return query(sql, row -> row.getLong(1), arguments);
    }

    /** The first row's number; 0 if there is no row, or it holds null. */
    public long number(String sql, Object... arguments) throws SQLException {
        List<Long> numbers = numbers(sql, arguments);
        return numbers.isEmpty() ? 0 : numbers.get(0);
    }

    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            LOG.debug("Could not close a connection to the store", e);
        }
    }

    /** Forgets what has not been sent. */
    void discardUnsent() {
        if (pipeline != null) {
            pipeline.clear();
        }
    }

    private static <T> List<T> readAll(ResultSet rows, Reader<T> reader) throws SQLException {
        try (rows) {
            List<T> results = new ArrayList<>();
            while (rows.next()) {
                results.add(reader.read(rows));
            }
            return results;
        }
    }

    PreparedStatement bind(String sql, Object[] arguments) throws SQLException {
        PreparedStatement statement = prepare(sql);
        for (int i = 0; i < arguments.length; i++) {
            Object argument = arguments[i];
            if (argument instanceof Long number) {
                statement.setLong(i + 1, number);
            } else if (argument instanceof Integer number) {
                statement.setInt(i + 1, number);
            } else if (argument instanceof String text) {
                statement.setString(i + 1, text);
            } else if (argument instanceof byte[] bytes) {
                statement.setBytes(i + 1, bytes);
            } else {
                statement.setObject(i + 1, argument);
            }
        }
        return statement;
    }

    private PreparedStatement prepare(String sql) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            if (statements.size() == MAX_STATEMENTS) {
                Iterator<PreparedStatement> leastUsed = statements.values().iterator();
                leastUsed.next().close();
                leastUsed.remove();
            }
            statement = connection.prepareStatement(CopyState.expand(sql));
            statements.put(sql, statement);
        }
        return statement;
    }

    /** Reads the current row. */
    @FunctionalInterface
    public interface Reader<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** Something to do with a session. */
    @FunctionalInterface
    public interface Work<T> {
        T run(SqlSession session) throws SQLException;
    }
}
