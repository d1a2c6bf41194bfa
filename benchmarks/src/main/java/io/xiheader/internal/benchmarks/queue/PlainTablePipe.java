// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks.queue;

import io.xiheader.header.Priority;
import io.xiheader.internal.benchmarks.fixture.RunningRoutes;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import javax.sql.DataSource;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.ProducerTemplate;

/**
 * The queue that one would write in an afternoon: a Camel route that commits each insert into one table, and consumers
 * that each take a row with {@code SKIP LOCKED} and commit after its route. It has every advantage that is cheap: a
 * connection for each thread, prepared statements, a plan that uses the index, and consumers that never poll in vain.
 */
final class PlainTablePipe implements Pipe {
    private static final String ID = "MessageId";
    private static final String OUT = "direct:out";
    private static final String INSERT =
            "INSERT INTO message (id, priority, body) VALUES (?, ?, ?) ON CONFLICT DO NOTHING";
    private static final String TAKE =
            "DELETE FROM message WHERE no = (SELECT no FROM message ORDER BY priority DESC, no"
                    + " LIMIT 1 FOR UPDATE SKIP LOCKED) RETURNING priority, body";

    private final DataSource source;
    private final List<Connection> connections = new CopyOnWriteArrayList<>();
    private final Queue<PreparedStatement> idleInserts = new ConcurrentLinkedQueue<>();
    private final Semaphore waiting = new Semaphore(0);
    private final ExecutorService consumers = Executors.newCachedThreadPool();
    private final Ledger ledger = new Ledger();
    private final AtomicLong completed = new AtomicLong();
    private final RunningRoutes routes;

    @SuppressWarnings("FutureReturnValueIgnored") // a consumer that fails leaves its message missing
    PlainTablePipe(DataSource source, int consumerCount) throws Exception {
        this.source = source;
        try (Statement statement = connect().createStatement()) {
            statement.execute("CREATE TABLE message (no bigserial PRIMARY KEY, id text NOT NULL UNIQUE,"
                    + " priority integer NOT NULL, body bytea NOT NULL);"
                    + " ALTER TABLE message ALTER COLUMN body SET STORAGE EXTERNAL;"
                    + " CREATE INDEX ON message (priority DESC, no)");
        }
        this.routes = new RunningRoutes(builder -> {
            builder.from(RunningRoutes.IN).process(this::insert);
            builder.from(OUT)
                    .process(exchange -> ledger.receive(
                            exchange.getMessage(),
                            Priority.ofJms(exchange.getMessage().getHeader(Ledger.PRIORITY, int.class))));
        });
        ProducerTemplate out = routes.context().createProducerTemplate();
        for (int i = 0; i < consumerCount; i++) {
            Connection connection = connect();
            consumers.submit(() -> consume(connection, out));
        }
    }

    @Override
    public void send(long number) throws Exception {
        routes.send(message -> ledger.fill(message, number, ID));
    }

    @Override
    public long completed() {
        return completed.get();
    }

    @Override
    public Ledger ledger() {
        return ledger;
    }

    @Override
    public void close() {
        consumers.shutdownNow();
        routes.close();
        try {
            for (Connection connection : connections) {
                connection.close();
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private void insert(Exchange exchange) throws SQLException {
        PreparedStatement insert = idleInserts.poll();
        if (insert == null) {
            insert = connect().prepareStatement(INSERT);
        }
        Message message = exchange.getMessage();
        insert.setString(1, message.getHeader(ID, String.class));
        insert.setInt(2, message.getHeader(Ledger.PRIORITY, int.class));
        insert.setBytes(3, message.getBody(byte[].class));
        waiting.release(insert.executeUpdate());
        idleInserts.add(insert);
    }

    private boolean consume(Connection connection, ProducerTemplate out) throws SQLException, InterruptedException {
        connection.setAutoCommit(false);
        PreparedStatement take = connection.prepareStatement(TAKE);
        while (true) {
            waiting.acquire();
            boolean found;
            try (ResultSet row = take.executeQuery()) {
                found = row.next();
                if (found) {
                    out.sendBodyAndHeader(OUT, row.getBytes(2), Ledger.PRIORITY, row.getInt(1));
                }
            }
            connection.commit();
            if (found) {
                completed.incrementAndGet();
            } else {
                waiting.release(); // another consumer took the row, and its own was not visible to this one
            }
        }
    }

    private Connection connect() throws SQLException {
        Connection connection = source.getConnection();
        connections.add(connection);
        try (Statement statement = connection.createStatement()) {
            statement.execute(
                    "SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_sort = off; SET jit = off");
        }
        return connection;
    }
}
