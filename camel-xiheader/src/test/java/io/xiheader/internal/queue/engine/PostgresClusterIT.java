// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.engine;

import static io.xiheader.internal.queue.Messages.QUEUE;
import static io.xiheader.internal.queue.Messages.copy;
import static io.xiheader.internal.queue.Messages.label;
import static io.xiheader.internal.queue.Messages.message;
import static io.xiheader.internal.queue.engine.Rig.soon;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.header.Priority;
import io.xiheader.internal.queue.Acceptance;
import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.Messages;
import io.xiheader.internal.queue.PostgresServer;
import io.xiheader.internal.queue.Shares;
import io.xiheader.internal.queue.StoredCopy;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.dispatch.ClaimedCopy;
import io.xiheader.internal.queue.dispatch.QueueConsumer;
import io.xiheader.internal.queue.dispatch.Scheduler;
import io.xiheader.internal.queue.store.CopyRow;
import io.xiheader.internal.queue.store.NodeLease;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.internal.queue.store.jdbc.PostgresDatabase;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.QueueException;
import io.xiheader.queue.Status;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresClusterIT {
    private final TestStore store = TestStore.postgres();
    private final List<String> delivered = new CopyOnWriteArrayList<>();

    private DeliveryResult deliver(StoredCopy copy) {
        delivered.add(label(copy));
        return DeliveryResult.DELIVERED;
    }

    @Test
    void nodesThatStartTogetherShareOneQueueAndItsSequences() {
        CompletableFuture<QueueEngine> starting = CompletableFuture.supplyAsync(() -> store.start(new EngineOptions()));
        try (QueueEngine one = store.start(new EngineOptions());
                QueueEngine two = starting.join()) {
            List<QueueEngine> nodes = List.of(one, two);
            List<String> labels = IntStream.range(0, 40).mapToObj(i -> "m" + i).toList();
            nodes.forEach(node -> node.consume(QUEUE, 4, Shares.DEFAULT, this::deliver));

            for (int i = 0; i < labels.size(); i++) {
                Submission message = message(labels.get(i), "A", CopyRow.PRIORITIES.get(i % 3), "Q");
                assertThat(nodes.get(i % 2).accept(message)).isEqualTo(Acceptance.ACCEPTED);
                assertThat(nodes.get(1 - i % 2).accept(message)).isEqualTo(Acceptance.REPEAT);
            }

            soon().until(() -> delivered.size() >= labels.size());
            assertThat(delivered).isEqualTo(labels);
        }
    }

    @Test
    void aNodeThatStopsHandsBackWhatItHadClaimed() {
        try (Rig two = new Rig(store)) {
            try (Rig one = new Rig(store)) {
                one.accept(message("m", "A"));
                one.writes().flush();
                two.catchUp();
                assertThat(two.take()).isNull();
            }

            two.catchUp();
            assertThat(two.drain()).containsExactly("m");
        }
    }

    @Test
    void aSilentNodesMessageIsTakenOverAndThatNodeCannotCompleteItLater() {
        try (Rig frozen = new Rig(store);
                Rig healthy = new Rig(store)) {
            frozen.options.nodeName("frozen").followUps((copy, status, error) -> List.of(message("late", "SHOP")));
            frozen.accept(message("head", "A", Priority.NORMAL, "Q"));
            frozen.accept(message("next", "A", Priority.NORMAL, "Q"));
            ClaimedCopy stale = frozen.take();
            healthy.writes().write(tx -> tx.session().update("UPDATE xi_node SET seen = 0 WHERE name = 'frozen'"));
            healthy.engine().publishRules("renews its lease");
            healthy.catchUp();
            ClaimedCopy takenOver = healthy.take();

            frozen.finish(stale, copy -> DeliveryResult.DELIVERED);

            assertThat(healthy.operator().list(MessageFilter.ALL, 5))
                    .extracting("status")
                    .containsExactly(Status.HELD, Status.WAITING);
            assertThat(frozen.take()).isNull();
            assertThat(label(healthy.finish(takenOver, copy -> DeliveryResult.DELIVERED)))
                    .isEqualTo("head");
            assertThat(healthy.drain()).containsExactly("next");
        }
    }

    @Test
    void claimsThatWereCommittedAfterTheirNodesRemovalAreFreed() {
        try (Rig rig = new Rig(store)) {
            rig.accept(message("m", "A"));
            rig.writes().write(tx -> tx.session().update("UPDATE xi_message SET owner = 4711"));
            rig.writes().reload();
            assertThat(rig.take()).isNull();

            rig.engine().publishRules("renews its lease");
            rig.catchUp();

            assertThat(rig.drain()).containsExactly("m");
        }
    }

    @Test
    void aTransactionThatReliedOnAChangedRowIsRunAgain() {
        try (Rig one = new Rig(store);
                Rig two = new Rig(store)) {
            AtomicInteger runs = new AtomicInteger();

            one.writes().write(tx -> {
                long epoch = tx.session().number("SELECT epoch FROM xi_store");
                if (runs.incrementAndGet() == 1) {
                    two.writes().write(other -> other.session().update("UPDATE xi_store SET epoch = 10"));
                }
                tx.session().require("UPDATE xi_store SET epoch = ? WHERE epoch = ?", epoch + 1, epoch);
                return true;
            });

            assertThat(runs).hasValue(2);
            assertThat(one.rows("xi_store WHERE epoch = 11")).isOne();
        }
    }

    @Test
    void aReplicaThatLacksTheSequencesValueGoesOnAfterItsLastNumber() {
        try (Rig rig = new Rig(store)) {
            rig.accept(message("first", "A"));
            rig.writes().write(tx -> tx.session().number("SELECT setval('xi_number', 0)"));
        }
        try (Rig rig = new Rig(store)) {
            rig.accept(message("second", "A"));

            assertThat(rig.find("second").number()).isEqualTo(rig.find("first").number() + 1);
        }
    }

    @Test
    void everyTableHasAKeySoThatAllCanBePublished() {
        try (Rig rig = new Rig(store)) {
            assertThat(rig.rows(PostgresServer.TABLES_WITHOUT_KEY)).isZero();
        }
    }

    @Test
    void aNodeThatLearnsOfItsTakeOverInterruptsItsCalls() {
        try (Rig rig = new Rig(store)) {
            rig.accept(message("m", "A"));
            ClaimedCopy claim = rig.take();
            rig.writes().write(tx -> tx.session().update("DELETE FROM xi_node"));

            rig.engine().publishRules("joins again");

            assertThat(Thread.interrupted()).isTrue();
            assertThat(claim.isAborted()).isTrue();
        }
    }

    @Test
    void aNodeRenewsEarlyAndStopsDeliveringBeforeItsLeaseEnds() {
        try (Rig rig = new Rig(store)) {
            NodeLease lasting = new NodeLease(rig.database(), "lasting", Duration.ofHours(1));
            NodeLease brief = new NodeLease(rig.database(), "brief", Duration.ofMillis(400));
            List.of(lasting, brief)
                    .forEach(node -> rig.writes().write(tx -> {
                        node.join(tx);
                        return node.renew(tx);
                    }));

            soon().pollDelay(Duration.ofMillis(300)).until(() -> true);

            assertThat(List.of(brief.hasLease(), brief.isRenewalDue())).containsExactly(false, true);
            assertThat(List.of(lasting.hasLease(), lasting.isRenewalDue())).containsExactly(true, false);
        }
    }

    @Test
    void anIdleNodeFindsWhatAnotherHasAccepted() {
        try (QueueEngine idle = store.start(new EngineOptions().lease(Duration.ofHours(1)));
                QueueEngine other = store.start(new EngineOptions())) {
            idle.consume(QUEUE, 1, Shares.DEFAULT, this::deliver);
            for (String label : List.of("first", "second")) {
                other.accept(message(label, "A"));
                soon().until(() ->
                        other.operator().list(Messages.withId(label), 1).get(0).status() == Status.DELIVERED);
            }
        }
    }

    @Test
    void aNodeSaysOnceThatAnothersRulesDiffer() {
        PrintStream errors = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        try (Rig one = new Rig(store);
                Rig two = new Rig(store)) {
            one.options.nodeName("one");
            two.options.nodeName("two");
            System.setErr(new PrintStream(log, true, UTF_8));
            one.engine().publishRules("old");
            List.of("old", "new", "new", "old").forEach(two.engine()::publishRules);
        } finally {
            System.setErr(errors);
        }

        assertThat(log.toString(UTF_8).lines().filter(line -> line.contains("differ")))
                .singleElement()
                .asString()
                .endsWith("The rules of this node, two, differ from those of [one]");
    }

    @Test
    void aConnectionGoesBackToItsPoolAsItCame() throws SQLException {
        try (Connection real = PostgresServer.dataSource(store.location()).getConnection()) {
            AtomicInteger returned = new AtomicInteger();
            Connection pooled = proxy(
                    Connection.class,
                    (self, method, arguments) -> method.getName().equals("close")
                            ? returned.incrementAndGet()
                            : method.invoke(real, arguments));
            real.setAutoCommit(false);
            Database database = new PostgresDatabase(
                    proxy(DataSource.class, (self, method, arguments) -> pooled), Duration.ofHours(1));
            database.open(true);
            database.close();
            SqlSession session = database.beginOn(null);
            session.update("INSERT INTO xi_pause VALUES ('A', 'ann', 0)");
            assertThat(real.getNetworkTimeout()).isPositive();

            database.disconnect(session);

            SqlSession next = new SqlSession(real, true);
            assertThat(returned).hasValue(2);
            assertThat(real.getAutoCommit()).isTrue();
            assertThat(real.getNetworkTimeout()).isZero();
            assertThat(next.number("SELECT count(*) FROM xi_pause")).isZero();
            assertThat(next.number(
                            "SELECT count(*) FROM pg_settings WHERE source = 'session' AND name <> 'application_name'"))
                    .isZero();
        }
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(
                Proxy.newProxyInstance(PostgresClusterIT.class.getClassLoader(), new Class<?>[] {type}, handler));
    }

    @Test
    void rowsThatWereSentTogetherAreThereForTheNextStatement() throws SQLException {
        try (Rig rig = new Rig(store)) {
            SqlSession session = rig.database().connect();
            String pause = "INSERT INTO xi_pause VALUES (?, 'ann', 0)";
            session.send(pause, "A");
            assertThat(session.update("DELETE FROM xi_pause WHERE receiver = ?", "A"))
                    .isOne();
            for (int i = 0; i < 300; i++) { // more statements than a session keeps
                session.send(pause.replace("0", Integer.toString(i)), "R" + i);
                assertThat(session.number("SELECT count(*) FROM xi_pause")).isEqualTo(i + 1);
            }

            session.close();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aConsumerThatIsSuspendedOrStoppedHandsBackItsClaims(boolean suspended) {
        try (Rig one = new Rig(store);
                Rig two = new Rig(store)) {
            Scheduler scheduler = one.dispatcher().register("other", 1, Shares.DEFAULT);
            one.writes().reload();
            one.accept(new Submission(
                    "other", "SHOP", Messages.id("m"), List.of(Messages.copy("m", "A")), Messages.documents("m")));
            one.writes().flush();
            Supplier<Long> claims = () ->
                    two.database().read(session -> session.number("SELECT count(*) FROM xi_message WHERE owner <> 0"));
            assertThat(claims.get()).isOne();
            QueueConsumer consumer = new QueueConsumer(scheduler, one.dispatcher(), one.writes(), stopped -> {});

            if (suspended) {
                consumer.suspend();
            } else {
                consumer.stop(Duration.ZERO);
            }
            one.writes().flush();

            assertThat(claims.get()).isZero();
        }
    }

    @Test
    void nodesAreListedWithTheirRules() {
        try (QueueEngine one = store.start(new EngineOptions().nodeName("one"))) {
            try (QueueEngine two = store.start(new EngineOptions().nodeName("two"))) {
                one.publishRules("old");
                two.publishRules("new");

                assertThat(one.operator().nodes())
                        .map(node -> node.name() + " " + node.rules())
                        .containsExactly("one old", "two new");
            }
            assertThat(one.operator().nodes()).extracting("name").containsExactly("one");
        }
    }

    @Test
    void anErrorOfTheDatabaseDoesNotRepeatThePayload() {
        try (Rig rig = new Rig(store)) {

            rig.writes().write(tx -> tx.session().update("ALTER TABLE xi_payload DROP COLUMN data"));

            assertThatThrownBy(() -> rig.accept(message("secret", "A")))
                    .hasMessageContaining("more expressions than target columns")
                    .hasMessageNotContainingAny("secret", "736563726574", "VALUES");
        }
    }

    @Test
    void aBusyNodeLeavesTheBacklogToTheOthers() {
        try (Rig busy = new Rig(store);
                Rig idle = new Rig(store)) {
            IntStream.range(0, 10).forEach(i -> busy.accept(message("m" + i, "A")));
            assertThat(busy.take()).isNotNull();
            idle.catchUp();

            assertThat(idle.drain()).hasSizeGreaterThanOrEqualTo(7);
        }
    }

    @Test
    void commitsAreSyncedWhateverTheConnectionSays() {
        try (Rig rig = new Rig(new TestStore(store.location() + "&options=-c%20synchronous_commit%3Doff"))) {
            List<String> level =
                    rig.writes().write(tx -> tx.session().query("SHOW synchronous_commit", row -> row.getString(1)));

            assertThat(level).containsExactly("on");
        }
    }

    @Test
    void whileTheDatabaseIsAwayMessagesAreRefusedAndCallsEndBeforeTheLeaseAndThenAllGoesOn() {
        try (PostgresServer server = PostgresServer.start();
                QueueEngine engine =
                        new TestStore(server.newStore()).start(new EngineOptions().lease(Duration.ofSeconds(2)))) {
            CountDownLatch calling = new CountDownLatch(1);
            AtomicBoolean interrupted = new AtomicBoolean();
            engine.consume(QUEUE, 1, Shares.DEFAULT, copy -> {
                if (calling.getCount() > 0) {
                    calling.countDown();
                    try {
                        new CountDownLatch(1).await();
                    } finally {
                        interrupted.set(true);
                    }
                }
                return deliver(copy);
            });
            engine.accept(message("before", "A"));
            soon().until(() -> calling.getCount() == 0);

            server.crash();

            assertThatThrownBy(() -> engine.accept(message("during", "A")))
                    .isInstanceOfSatisfying(
                            QueueException.class, e -> assertThat(e.kind()).isEqualTo(QueueException.Kind.UNAVAILABLE));
            assertThat(engine.operator().problem()).isPresent();
            soon().untilTrue(interrupted);

            server.startAgain();

            soon().until(() -> delivered.equals(List.of("before"))
                    && engine.operator().problem().isEmpty());
            engine.accept(message("during", "A"));
            soon().until(() -> delivered.equals(List.of("before", "during")));
        }
    }
}
