// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.jdbc;

import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A connection with its prepared statements, for one thread at a time. After any failure it is closed. */
public final class SqlSession {
    private static final Logger LOG = LoggerFactory.getLogger(SqlSession.class);
    private static final int MAX_STATEMENTS = 200;
    private static final int MAX_LIST = 256;

    final Connection connection;

    private final boolean remote;
    private final Map<String, PreparedStatement> statements = new LinkedHashMap<>(64, 0.75f, true);
    private final Set<PreparedStatement> unsent = new LinkedHashSet<>();

    /** A remote session saves round trips by sending rows together. */
    public SqlSession(Connection connection, boolean remote) {
        this.connection = connection;
        this.remote = remote;
    }

    /** Runs a statement that is not worth preparing. */
    public void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(CopyState.expand(sql));
        }
    }

    public int update(String sql, Object... arguments) throws SQLException {
        flush();
        return bind(sql, arguments).executeUpdate();
    }

    /**
     * An update whose count is not needed. It runs before the next query or update; several sent ones run in any order.
     */
    public void send(String sql, Object... arguments) throws SQLException {
        PreparedStatement statement = bind(sql, arguments);
        if (remote) {
            statement.addBatch();
            unsent.add(statement);
        } else {
            statement.executeUpdate();
        }
    }

    /** Runs one statement with each set of arguments, and returns the counts. */
    public int[] updateEach(String sql, List<Object[]> argumentSets) throws SQLException {
        flush();
        if (argumentSets.isEmpty()) {
            return new int[0];
        }
        for (Object[] arguments : argumentSets) {
            bind(sql, arguments).addBatch();
        }
        return executeBatch(prepare(sql));
    }

    public void flush() throws SQLException {
        if (!unsent.isEmpty()) {
            for (PreparedStatement statement : unsent) {
                executeBatch(statement);
            }
            unsent.clear();
        }
    }

    public <T> List<T> query(String sql, Reader<T> reader, Object... arguments) throws SQLException {
        flush();
        try (ResultSet rows = bind(sql, arguments).executeQuery()) {
            List<T> results = new ArrayList<>();
            while (rows.next()) {
                results.add(reader.read(rows));
            }
            return results;
        }
    }

    /** A query whose only arguments are a list, written {@code (...)}. Long lists are asked in parts. */
    public <T> List<T> queryIn(String sql, Reader<T> reader, List<?> list) throws SQLException {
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
        return results;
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

    private static int[] executeBatch(PreparedStatement statement) throws SQLException {
        try {
            return statement.executeBatch();
        } catch (BatchUpdateException e) {
            // Its text repeats the arguments, and so would put payloads into the log.
            throw e.getNextException() != null
                    ? e.getNextException()
                    : new SQLException("A batch failed", e.getSQLState());
        }
    }

    private PreparedStatement bind(String sql, Object[] arguments) throws SQLException {
        PreparedStatement statement = prepare(sql);
        for (int i = 0; i < arguments.length; i++) {
            Object argument = arguments[i];
            if (argument instanceof Long number) {
                statement.setLong(i + 1, number);
            } else if (argument instanceof Integer number) {
                statement.setInt(i + 1, number);
            } else if (argument instanceof String text) {
                statement.setString(i + 1, text);
            } else {
                statement.setBytes(i + 1, (byte[]) argument);
            }
        }
        return statement;
    }

    private PreparedStatement prepare(String sql) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            if (statements.size() == MAX_STATEMENTS) {
                flush();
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
