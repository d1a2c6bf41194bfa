// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.engine;

import static io.xiheader.internal.queue.Messages.QUEUE;
import static io.xiheader.internal.queue.Messages.SENDER;
import static io.xiheader.internal.queue.Messages.copy;
import static io.xiheader.internal.queue.Messages.documents;
import static io.xiheader.internal.queue.Messages.header;
import static io.xiheader.internal.queue.Messages.id;
import static io.xiheader.internal.queue.Messages.message;
import static io.xiheader.internal.queue.Messages.withId;
import static io.xiheader.internal.queue.Messages.withTimes;
import static io.xiheader.internal.queue.engine.Rig.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.internal.queue.Acceptance;
import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.Shares;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.TestClock;
import io.xiheader.internal.queue.codec.ColumnTexts;
import io.xiheader.internal.queue.operator.StoreOperator;
import io.xiheader.internal.queue.store.DirectTransactor;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import io.xiheader.internal.queue.store.jdbc.SqliteDatabase;
import io.xiheader.internal.queue.store.jdbc.WatchedDatabase;
import io.xiheader.queue.Copy;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageOrigin;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.QueueException;
import io.xiheader.queue.QueueOperator;
import io.xiheader.queue.QueueStatistics;
import io.xiheader.queue.Status;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What an engine takes and gives back, and what its own threads do. */
class QueueEngineTest extends WatchedTestSupport {
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final EngineOptions options = new EngineOptions().threads(work -> {
        Thread thread = new Thread(work, "engine");
        threads.add(thread);
        return thread;
    });

    @Test
    void threadsEndDelaysAndExpiriesAndShowThatTheNodeLives() {
        TestClock clock = new TestClock();
        Instant later = clock.instant().plusSeconds(60);
        try (QueueEngine engine = QueueEngine.start(folder, options.clock(clock).lease(Duration.ofSeconds(1)))) {
            Instant started = Instant.now().plusMillis(400); // after two renewals
            engine.accept(message("delayed", withTimes(copy("delayed", "A"), later, null)));
            engine.accept(message("expiring", withTimes(copy("expiring", "A"), null, later)));

            clock.advance(Duration.ofSeconds(60));

            soon().untilAsserted(() -> {
                assertThat(engine.operator().list(MessageFilter.ALL, 2))
                        .extracting(MessageSummary::status)
                        .containsExactly(Status.EXPIRED, Status.WAITING);
                assertThat(engine.operator().nodes())
                        .anyMatch(node -> node.lastSeen().isAfter(started));
            });
            QueueStatistics.Figures figures =
                    engine.operator().statistics().figures().get(0);
            assertThat(List.of(figures.expired(), figures.totals().expired())).containsOnly(1L);
        }
    }

    @Test
    void closingInterruptsAHandlerAndReturnsOnceItsOwnThreadsHaveEnded() throws InterruptedException {
        CountDownLatch entered = new CountDownLatch(1);
        try (QueueEngine engine = QueueEngine.start(folder, options)) {
            engine.consume(QUEUE, 2, Shares.DEFAULT, copy -> {
                entered.countDown();
                new CountDownLatch(1).await();
                return DeliveryResult.DELIVERED;
            });
            engine.accept(message("m", "A"));
            entered.await();
        }

        assertThat(threads)
                .extracting(thread -> thread.getName().substring("engine ".length()))
                .containsExactly("writer", "timer", "poller", "recorder", "index", "housekeeping", QUEUE, QUEUE);
        assertThat(threads.subList(0, 6)).noneMatch(Thread::isAlive);
        soon().until(() -> threads.stream().noneMatch(Thread::isAlive));
        assertThat(rig.find("m").attempts()).isZero();
    }

    @Test
    void engineThatCannotStartItsThreadsReleasesTheStore() {
        assertThatThrownBy(() -> QueueEngine.start(folder, new EngineOptions().threads(work -> {
                            throw new IllegalStateException("no threads");
                        })))
                .hasMessage("no threads");

        assertThat(rig.accept(message("m", "A"))).isEqualTo(Acceptance.ACCEPTED);
    }

    @Test
    void engineThatCannotWriteReleasesTheStore() {
        WatchedDatabase broken = new WatchedDatabase(folder);
        broken.refusesCommits = true;

        assertThatThrownBy(() -> new QueueEngine(broken, options)).hasMessageContaining("disk I/O error");

        assertThat(broken.open).isEmpty();
        assertThat(rig.accept(message("m", "A"))).isEqualTo(Acceptance.ACCEPTED);
    }

    @Test
    void operatorsChangeLetsTheNextProbeGoAtOnceAndNothingElseDoes() {
        List.of("a", "b", "c").forEach(label -> rig.accept(message(label, "A")));
        rig.drain(copy -> DeliveryResult.of(DeliveryResult.Kind.RECEIVER_DOWN, "down"));
        rig.writes().reload();
        assertThat(rig.take()).isNull();

        rig.operator().pause("OTHER", "ann");

        assertThat(rig.take()).isNotNull();
    }

    @Test
    void pollerWritesOnlyWhenSomethingIsDueAndThenGoesOnUntilAllIs() {
        Copy delayed = withTimes(copy("m", "A"), rig.clock.instant().plusSeconds(60), null);
        rig.catchUp();
        int idle = database.commits.get();
        assertThat(rig.poll()).isFalse();
        assertThat(database.commits).hasValue(idle);
        rig.accept(message("m", Stream.generate(() -> delayed).limit(501).toArray(Copy[]::new)));

        rig.clock.advance(Duration.ofSeconds(60));

        assertThat(rig.poll()).isTrue();
        assertThat(rig.poll()).isFalse();
        assertThat(rig.operator().list(MessageFilter.ALL, 1000))
                .allMatch(message -> message.status() == Status.WAITING);
    }

    @Test
    void deadConnectionsAreReplacedAndLeftBehindByNobody() {
        rig.accept(message("first", "A"));
        rig.database().read(outer -> database.read(inner -> true));
        database.open.forEach(SqlSession::close);

        rig.accept(message("second", "A"));

        assertThat(rig.operator().list(MessageFilter.ALL, 5)).hasSize(2);
        assertThat(database.open).hasSize(2);
    }

    @Test
    void runningEngineIndexesItsMessages() {
        rig.accept(message("m", "A"));
        rig.writes().write(tx -> tx.session().update("UPDATE xi_store SET indexed_no = -99999"));
        rig.close();

        try (QueueEngine engine = QueueEngine.start(SqliteDatabase.forEngine(folder), options)) {
            soon().until(() ->
                    engine.parts().database().read(session -> session.number("SELECT count(*) FROM xi_term")) > 0);
        }
    }

    @Test
    void journalIsTrimmedHoweverFarItHasGrown() {
        rig.options.journalSize(10);
        for (int i = 0; i < 1100; i++) {
            rig.engine().journal().refused(header("m"), "no", MessageOrigin.UNKNOWN);
            if (i % 100 == 0) {
                rig.writes().flush();
            }
        }
        rig.writes().flush();

        rig.catchUp();

        assertThat(rig.rows("xi_message")).isEqualTo(10);
    }

    @Test
    void copyDoesNotEndWithAFollowUpWhoseDocumentsWereGivenUp() {
        Submission large =
                new Submission(QUEUE, SENDER, id("next"), List.of(copy("next", "B")), documents("x".repeat(300_000)));
        rig.accept(message("m", "A"));
        rig.attempts().deliver(rig.take(), copy -> DeliveryResult.DELIVERED.withFollowUps(List.of(large)));
        DirectTransactor housekeeping = new DirectTransactor(database);
        housekeeping.write(tx -> tx.session().update("DELETE FROM xi_upload"));
        housekeeping.close();

        rig.writes().flush();

        assertThat(rig.drain()).containsExactly("m");
    }

    @Test
    void numbersGoOnWithoutAGapAfterAStop() {
        rig.accept(message("first", "A"));
        rig.close();

        rig.accept(message("second", "A"));

        assertThat(rig.find("second").number()).isEqualTo(rig.find("first").number() + 1);
    }

    @Test
    void journalCountsWhatItLeavesOutOfAFloodAndGoesOnAfterIt() {
        IntStream.range(0, 300)
                .forEach(i -> rig.engine()
                        .journal()
                        .refused(header("m"), "x".repeat(ColumnTexts.MAX_NOTE), MessageOrigin.UNKNOWN));
        rig.catchUp();
        rig.catchUp();
        assertThat(rig.operator().list(MessageFilter.ALL, 300))
                .hasSize(257)
                .anyMatch(line -> line.error().endsWith("left out, since they came too fast: 44"))
                .anyMatch(line -> line.error().equals("x".repeat(ColumnTexts.MAX_NOTE)));

        rig.engine().journal().refused(header("next"), "x".repeat(ColumnTexts.MAX_NOTE + 1), MessageOrigin.UNKNOWN);
        rig.catchUp();

        assertThat(rig.find("next").error()).hasSize(ColumnTexts.MAX_NOTE).endsWith("…");
    }

    @Test
    void receiverWhoseSettingsCannotBeHadGetsTheDefaults() {
        rig.options.receivers(name -> {
            throw new IllegalStateException("broken");
        });

        rig.accept(message("m", "A"));

        assertThat(rig.drain()).containsExactly("m");
    }

    @Test
    void outsideOperatorKeepsTheCountsAndLeavesNoConnection() {
        rig.accept(message("m", withTimes(copy("m", "A"), null, rig.clock.instant())));
        rig.catchUp();
        rig.close();
        WatchedDatabase outside = new WatchedDatabase(SqliteDatabase.forOperator(folder));

        try (QueueOperator operator = StoreOperator.outside(outside)) {
            outside.refusesCommits = true;
            assertThatThrownBy(() -> operator.restart(withId("m"), "ann")).isInstanceOf(QueueException.class);
            outside.refusesCommits = false;
            operator.restart(withId("m"), "ann");

            assertThat(operator.statistics().figures().get(0).depth()).isEqualTo(1);
        }

        assertThat(outside.open).isEmpty();
    }

    @Test
    void outsideOperatorThatIsRefusedLeavesNoConnection() {
        rig.writes().write(tx -> tx.session().update("UPDATE xi_store SET format = 3"));
        WatchedDatabase outside = new WatchedDatabase(SqliteDatabase.forOperator(folder));

        assertThatThrownBy(() -> StoreOperator.outside(outside)).hasMessageContaining("has format 3");

        assertThat(outside.open).isEmpty();
    }

    @Test
    void folderWithoutAStoreIsNamed() {
        assertThatThrownBy(() -> QueueOperator.open(folder)).hasMessage("There is no message store in " + folder);
    }

    @Test
    void readerDoesNotHoldUpTheWriter() throws SQLException {
        rig.accept(message("first", "A"));
        SqlSession reader = SqliteDatabase.forOperator(folder).connect();
        try {
            reader.execute("BEGIN");
            assertThat(reader.number("SELECT count(*) FROM xi_message")).isEqualTo(1);

            assertThat(rig.accept(message("second", "A"))).isEqualTo(Acceptance.ACCEPTED);
        } finally {
            reader.close();
        }
    }
}
