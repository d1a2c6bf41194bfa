// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import static io.xiheader.internal.queue.Acceptance.ACCEPTED;
import static io.xiheader.internal.queue.Acceptance.OTHER_CONTENT;
import static io.xiheader.internal.queue.Acceptance.REPEAT;
import static io.xiheader.internal.queue.Acceptance.TAKEN;
import static io.xiheader.internal.queue.Messages.QUEUE;
import static io.xiheader.internal.queue.Messages.SENDER;
import static io.xiheader.internal.queue.Messages.arrival;
import static io.xiheader.internal.queue.Messages.id;
import static io.xiheader.internal.queue.Messages.identity;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.internal.queue.Messages;
import io.xiheader.internal.queue.PostgresServer;
import io.xiheader.internal.queue.engine.QueueEngine;
import io.xiheader.internal.queue.engine.Rig;
import io.xiheader.internal.queue.engine.TestStore;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.internal.queue.store.jdbc.PostgresDatabase;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import io.xiheader.internal.queue.store.jdbc.SqliteDatabase;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.QueueException;
import io.xiheader.queue.QueueOperator;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each test starts with a store of format 1. Its messages are named for what became of them. */
abstract class MigrationContract extends StoreContract.Base {
    private Database database;
    private SqlSession session;

    MigrationContract(TestStore store) {
        super(store);
    }

    @BeforeEach
    void loadTheOldStore() throws IOException, SQLException {
        if (store.isShared()) {
            database = new PostgresDatabase(PostgresServer.dataSource(store.location()), Duration.ofSeconds(30));
        } else {
            database = SqliteDatabase.forOperator(Files.createFile(Path.of(store.location(), SqliteDatabase.FILE))
                    .getParent());
        }
        session = database.connect();
        try (InputStream in =
                getClass().getResourceAsStream(store.isShared() ? "store-1-postgres.sql" : "store-1-sqlite.sql")) {
            for (String line : new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .skip(1)
                    .toList()) {
                session.execute(line);
            }
        }
    }

    @AfterEach
    void disconnect() {
        session.close();
    }

    @Test
    void everyMessageComesThrough() {
        assertThat(rig.operator().list(MessageFilter.builder().receiver("A").build(), 9))
                .map(message -> message.status().toString())
                .containsExactly(
                        "waiting", "held", "failed", "expired", "delivered", "delivered", "delivered", "delivered");
        assertThat(rig.show("failed").attempts()).extracting("error").containsExactly("rejected");
        assertThat(rig.operator().list(Messages.withId("shared"), 9)).hasSize(2);

        rig.operator().restart(MessageFilter.ALL, "ann");
        rig.accept(arrival("new", "new"));

        assertThat(rig.drain())
                .containsExactlyInAnyOrder("expired", "failed", "held", "unindexed", "new")
                .containsSubsequence("failed", "held");
    }

    @Test
    void anOldIdIsComparedWithItsDocumentsWhileTheyAreKept() {
        for (Runnable step : List.<Runnable>of(() -> {}, rig::close, rig::index)) {
            step.run();
            for (String label : List.of("delivered", "shared", "held", "unindexed")) {
                assertThat(rig.accept(arrival(label, label))).as(label).isEqualTo(REPEAT);
                assertThat(rig.engine().lookUp(QUEUE, SENDER, id(label), identity(0, "", label)))
                        .contains(REPEAT);
                assertThat(rig.accept(arrival(label, "other"))).isEqualTo(OTHER_CONTENT);
                assertThat(rig.accept(arrival(QUEUE, "THIRD", label, 0, "", label)))
                        .isEqualTo(TAKEN);
            }
            assertThat(rig.accept(arrival(QUEUE, "OTHER", "shared", 0, "", "of another sender")))
                    .isEqualTo(REPEAT);
            assertThat(rig.accept(arrival(QUEUE, SENDER, "delivered", 1, "part 1", "delivered")))
                    .isEqualTo(REPEAT);
            assertThat(rig.accept(arrival("purged", "purged"))).isEqualTo(OTHER_CONTENT);
        }
        assertThat(rig.drain()).containsExactly("unindexed");
    }

    @Test
    void anOldMessageIsFoundByItsQueueIdAndItsRepeatStaysOneAfterAnEdit() {
        assertThat(rig.operator().list(MessageFilter.builder().queueId("Q").build(), 9))
                .hasSize(2);
        assertThat(rig.rows("xi_term WHERE kind = 9 AND value = 'Q'")).isOne();

        rig.operator()
                .edit(rig.find("failed").number(), Messages.documents("mended").payload(), "ann");

        assertThat(rig.accept(arrival("failed", "failed"))).isEqualTo(REPEAT);
        assertThat(rig.drain()).containsSubsequence("mended", "held");
    }

    @Test
    void anOldMessageMovesOnUnderItsIdAndOldIdsAreFreedInTime() {
        assertThat(rig.accept(arrival("second", SENDER, "unindexed", 1, "", "mapped")))
                .isEqualTo(ACCEPTED);
        rig.index();

        rig.advance(Duration.ofDays(31));

        assertThat(rig.accept(arrival("delivered", "other"))).isEqualTo(ACCEPTED);
        assertThat(rig.engine().isKnown(SENDER, id("failed"))).isTrue();
    }

    @Test
    void nodesThatStartTogetherMigrateAPublishedStoreOnceHoweverLongThatTakes() throws SQLException {
        Assumptions.assumeTrue(store.isShared(), "only one engine can use SQLite");
        session.execute("CREATE PUBLICATION everything FOR ALL TABLES");
        try (Rig other = new Rig(store)) {
            session.execute("SET idle_in_transaction_session_timeout = 0; BEGIN; LOCK xi_id");
            List<CompletableFuture<QueueEngine>> starting = Stream.of(rig, other)
                    .map(node -> CompletableFuture.supplyAsync(node::engine, task -> new Thread(task).start()))
                    .toList();
            Set<Long> waits = new HashSet<>(); // each attempt that gives up is followed by one on a new connection
            Rig.soon()
                    .until(() -> waits.addAll(session.numbers("SELECT pid FROM pg_locks WHERE NOT granted"))
                            && waits.size() > 2);
            session.execute("COMMIT");
            starting.forEach(CompletableFuture::join);

            assertThat(other.accept(arrival("new", "new"))).isEqualTo(ACCEPTED);
            assertThat(other.drain()).contains("new");
            assertThat(rig.accept(arrival("delivered", "delivered"))).isEqualTo(REPEAT);
            assertThat(rig.rows(PostgresServer.TABLES_WITHOUT_KEY)).isZero();
            assertThat(rig.rows("xi_store WHERE first_number = 9")).isOne();
        } finally {
            session.execute("DROP PUBLICATION everything");
        }
    }

    @Test
    void aMigrationThatBreaksOffLeavesTheOldStore() throws SQLException {
        // The statement before the last then fails, as it would on a full disk.
        session.execute("CREATE VIEW obstacle AS SELECT no FROM xi_id");
        assertThatThrownBy(() -> store.open(rig.options)).isInstanceOf(QueueException.class);

        assertThat(session.number("SELECT next_no FROM xi_store WHERE format = 1"))
                .isEqualTo(9);
        session.execute("DROP VIEW obstacle");
        assertThat(rig.accept(arrival("delivered", "delivered"))).isEqualTo(REPEAT);
    }

    @Test
    void anOperatorMigratesOnlyAStoreThatNoOlderEngineUses() throws SQLException {
        Database oldEngine = store.isShared() ? database : SqliteDatabase.forEngine(Path.of(store.location()));
        session.execute("INSERT INTO xi_node VALUES (1, 'old', '', 0, " + database.now() + ", 3600000, 0)");

        assertThatThrownBy(store::operator).hasMessageContaining("an older version of camel-xiheader is using it");
        assertThatThrownBy(() -> store.open(rig.options))
                .isInstanceOfSatisfying(
                        QueueException.class, e -> assertThat(e.kind()).isEqualTo(QueueException.Kind.IN_USE));
        assertThat(session.number("SELECT next_no FROM xi_store WHERE format = 1"))
                .isEqualTo(9);

        oldEngine.close();
        session.execute("UPDATE xi_node SET seen = 0");
        try (QueueOperator operator = store.operator()) {
            assertThat(operator.cancel(Messages.withId("expired"), "ann")).isOne();
        }
        assertThatThrownBy(() -> session.number("SELECT next_no FROM xi_store"))
                .as("what an old node reads first")
                .isInstanceOf(SQLException.class);
        assertThat(rig.drain()).containsExactly("unindexed");
    }
}
