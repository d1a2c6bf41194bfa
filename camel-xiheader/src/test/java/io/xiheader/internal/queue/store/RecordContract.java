// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import static io.xiheader.header.Priority.HIGH;
import static io.xiheader.header.Priority.LOW;
import static io.xiheader.header.Priority.NORMAL;
import static io.xiheader.internal.queue.Messages.QUEUE;
import static io.xiheader.internal.queue.Messages.SENDER;
import static io.xiheader.internal.queue.Messages.copy;
import static io.xiheader.internal.queue.Messages.documents;
import static io.xiheader.internal.queue.Messages.id;
import static io.xiheader.internal.queue.Messages.label;
import static io.xiheader.internal.queue.Messages.message;
import static io.xiheader.internal.queue.Messages.withId;
import static io.xiheader.internal.queue.Messages.withTimes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.groups.Tuple.tuple;

import io.xiheader.internal.queue.Acceptance;
import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.FollowUps;
import io.xiheader.internal.queue.Messages;
import io.xiheader.internal.queue.ReceiverSettings;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.dispatch.ClaimedCopy;
import io.xiheader.internal.queue.engine.TestStore;
import io.xiheader.internal.queue.store.admin.SearchIndex;
import io.xiheader.queue.Copy;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageOrigin;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.Status;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the store records of attempts, repairs and housekeeping, and when it must record nothing. */
abstract class RecordContract extends StoreContract.Base {
    RecordContract(TestStore store) {
        super(store);
    }

    @Test
    void theTimeThatAnAttemptTakesCountsTowardTheRetryPeriod() {
        Duration second = Duration.ofSeconds(1);
        rig.settings.put("A", ReceiverSettings.DEFAULT.withRetries(Duration.ofSeconds(10), second, second));
        rig.accept(message("m", "A"));

        rig.finish(rig.take(), copy -> {
            rig.clock.advance(Duration.ofSeconds(10));
            return DeliveryResult.of(DeliveryResult.Kind.RETRY, "slow");
        });

        assertThat(rig.find("m").status()).isEqualTo(Status.FAILED);
    }

    @Test
    void aDelayDoesNotCountAsWaiting() {
        rig.accept(message("m", withTimes(copy("m", "A"), rig.clock.instant().plusSeconds(10), null)));
        rig.advance(Duration.ofSeconds(13));

        rig.drain();

        assertThat(rig.events)
                .last()
                .extracting("status", "waited")
                .containsExactly(Status.DELIVERED, Duration.ofSeconds(3));
    }

    @Test
    void aHeadWhoseDelayEndsJustNowGoesAtOnce() {
        rig.accept(message("m", withTimes(copy("m", "A", NORMAL, "Q"), rig.clock.instant(), null)));

        assertThat(rig.drain()).containsExactly("m");
    }

    @Test
    void anExpiredMessageIsKeptUnlessAStoredFollowUpHasItsDocuments() {
        rig.options.followUps((copy, status, error) -> List.of(
                message("ack", "SHOP"),
                new Submission(QUEUE, SENDER, id("m"), List.of(), copy.documents()),
                FollowUps.forward(copy, copy("m", "ERRORS").withValues(Map.of("x", new Object())))));
        rig.accept(message("m", withTimes(copy("m", "A"), null, rig.clock.instant())));

        rig.catchUp();

        assertThat(rig.find("m").status()).isEqualTo(Status.EXPIRED);
    }

    @ParameterizedTest
    @EnumSource(names = {"DELIVERED", "PERMANENT"})
    void anOutcomeForACopyThatHasChangedDoesNotCountAndTheCopyGoesAgain(DeliveryResult.Kind kind) {
        rig.accept(message("m", "A"));
        ClaimedCopy claim = rig.take();
        execute("UPDATE xi_message SET attempts = 5");

        rig.finish(claim, copy -> DeliveryResult.of(kind, ""));

        assertThat(rig.attemptNext(DeliveryResult.DELIVERED).attempt()).isEqualTo(6);
    }

    @Test
    void aFailureThatSharesItsCommitWithAnEarlierDeliveryIsReported() {
        rig.accept(message("good", "A"));
        rig.accept(message("bad", "A"));

        for (ClaimedCopy claim : List.of(rig.take(), rig.take())) {
            rig.attempts()
                    .deliver(
                            claim,
                            copy -> label(copy).equals("good")
                                    ? DeliveryResult.DELIVERED
                                    : DeliveryResult.of(DeliveryResult.Kind.RECEIVER_DOWN, "gone"));
        }
        rig.writes().flush();

        assertThat(rig.operator().statistics().failingReceivers())
                .extracting("error")
                .containsExactly("gone");
    }

    @Test
    void aMessageWhoseDocumentsHousekeepingHasGivenUpIsRefused() {

        Submission large =
                new Submission(QUEUE, SENDER, id("m"), List.of(copy("m", "A")), documents("x".repeat(300_000)));
        EncodedMessage encoded = EncodedMessage.of(large, new Uploads(rig.database(), rig.writes()));
        rig.advance(Duration.ofMinutes(61));

        assertThatThrownBy(() -> rig.writes().accept(encoded))
                .hasMessage("Storing the documents took too long. Try again");
        assertThat(rig.accept(large)).isEqualTo(Acceptance.ACCEPTED);
    }

    @Test
    void noNumberWouldBeGivenOutAgainAfterACrash() {
        for (int copies : new int[] {1, 1, 1100}) {
            rig.accept(many("m" + rig.rows("xi_message"), copies));

            String next =
                    store.isShared() ? "SELECT last_value + 1 FROM xi_number" : "SELECT next_number FROM xi_store";
            long spare = rig.database()
                    .read(session -> session.number(next) - session.number("SELECT max(no) FROM xi_message"));
            assertThat(spare).isPositive();
        }
    }

    @Test
    void theIndexFindsCopiesWhoseIdsWereNeverAccepted() {
        rig.accept(message("m", copy("renamed", "A")));
        rig.attemptNext(DeliveryResult.DELIVERED.withFollowUps(List.of(message("ack", "SHOP"))));
        rig.accept(many("later", 2 * SearchIndex.BLOCK));

        rig.index();

        assertThat(Stream.of("renamed", "ack").flatMap(label -> rig.operator().list(withId(label), 5).stream()))
                .map(MessageSummary::receiver)
                .containsExactly("A", "SHOP");
    }

    @Test
    void housekeepingLeavesACopyThatAWorkerTookAtTheLastMoment() {
        rig.options.followUps((copy, status, error) -> {
            assertThat(rig.take()).isNotNull();
            return List.of();
        });
        rig.accept(message("head", withTimes(copy("head", "A", NORMAL, "Q"), null, rig.clock.instant())));
        rig.accept(message("next", "A", NORMAL, "Q"));

        rig.catchUp();

        assertThat(rig.find("next").status()).isEqualTo(Status.HELD);
    }

    @Test
    void aRestartedHeadKeepsThePriorityThatItWasLent() {
        rig.accept(message("head", "A", LOW, "Q"));
        rig.accept(message("urgent", "A", HIGH, "Q"));
        rig.attemptNext(DeliveryResult.of(DeliveryResult.Kind.PERMANENT, "rejected"));
        rig.accept(message("other", "A"));

        rig.operator().restart(withId("head"), "ann");

        assertThat(rig.drain()).containsExactly("head", "urgent", "other");
    }

    @Test
    void anExpiredMessageThatIsCancelledNoLongerCountsAsKept() {
        rig.accept(message("m", withTimes(copy("m", "A"), null, rig.clock.instant())));
        rig.catchUp();

        rig.operator().cancel(withId("m"), "ann");

        assertThat(rig.operator().statistics().figures())
                .extracting("expired", "totals.cancelled")
                .containsExactly(tuple(0L, 1L));
    }

    @Test
    void resumingAReceiverThatIsNotPausedIsNoChange() {
        assertThat(rig.operator().resume("A", "ann")).isFalse();
        assertThat(rig.operator().changes(1)).isEmpty();
    }

    @Test
    void theJournalIsTrimmedEachTimeItHasGrown() {
        rig.options.journalSize(1);
        rig.catchUp();
        for (String error : List.of("first", "second", "third")) {
            rig.engine().journal().refused(Messages.header(error), error, MessageOrigin.UNKNOWN);
            rig.writes().flush();
            rig.catchUp();

            assertThat(rig.operator().list(MessageFilter.ALL, 5))
                    .map(MessageSummary::error)
                    .containsExactly(error);
        }
    }

    @Test
    void aPurgeWalksThroughAllThatIsOldAndLeavesTheRestSearchable() {
        rig.accept(many("before", 2 * SearchIndex.BLOCK));
        rig.accept(message("kept", "A"));
        rig.accept(many("after", SearchIndex.BLOCK));
        rig.operator().cancel(MessageFilter.builder().receiver("B").build(), "ann");
        rig.catchUp();
        rig.index();

        rig.advance(Duration.ofDays(31));

        assertThat(rig.rows("xi_message")).isOne();
        assertThat(rig.rows("xi_term WHERE block <> 2")).isZero();
        assertThat(rig.operator().list(MessageFilter.builder().receiver("A").build(), 5))
                .hasSize(1);
    }

    private static Submission many(String label, int copies) {
        return message(
                label, Stream.generate(() -> copy(label, "B")).limit(copies).toArray(Copy[]::new));
    }

    private void execute(String sql) {
        rig.writes().write(tx -> tx.session().update(sql));
    }
}
