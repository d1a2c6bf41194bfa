// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import static io.xiheader.header.Priority.NORMAL;
import static io.xiheader.internal.queue.Messages.QUEUE;
import static io.xiheader.internal.queue.Messages.SENDER;
import static io.xiheader.internal.queue.Messages.copy;
import static io.xiheader.internal.queue.Messages.copyFor;
import static io.xiheader.internal.queue.Messages.documents;
import static io.xiheader.internal.queue.Messages.id;
import static io.xiheader.internal.queue.Messages.label;
import static io.xiheader.internal.queue.Messages.message;
import static io.xiheader.internal.queue.Messages.withExceptionQueue;
import static io.xiheader.internal.queue.Messages.withId;
import static io.xiheader.internal.queue.Messages.withTimes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.header.AckKind;
import io.xiheader.internal.queue.Acceptance;
import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.FollowUps;
import io.xiheader.internal.queue.ReceiverSettings;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.dispatch.ClaimedCopy;
import io.xiheader.internal.queue.engine.TestStore;
import io.xiheader.queue.Acknowledgment;
import io.xiheader.queue.Copy;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.Status;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

abstract class EndingContract extends StoreContract.Base {
    EndingContract(TestStore store) {
        super(store);
    }

    private Submission expiring(String label, String receiver, String queueId) {
        return message(
                label,
                withTimes(
                        copy(label, receiver, NORMAL, queueId),
                        null,
                        rig.clock.instant().plusSeconds(60)));
    }

    @Test
    void anExpiredMessageIsNotDeliveredEvenBeforeHousekeepingHasSeenIt() {
        rig.accept(expiring("m", "A", ""));
        rig.clock.advance(Duration.ofSeconds(60));

        assertThat(rig.drain()).isEmpty();
        assertThat(rig.find("m").status()).isEqualTo(Status.EXPIRED);
    }

    @Test
    void aFailedHeadThatExpiresFreesItsSequenceAndCanBeRestartedIntoIt() {
        rig.accept(expiring("head", "A", "Q"));
        rig.accept(message("second", "A", NORMAL, "Q"));
        rig.accept(message("third", "A", NORMAL, "Q"));
        rig.attemptNext(DeliveryResult.of(DeliveryResult.Kind.PERMANENT, "rejected"));
        rig.advance(Duration.ofSeconds(60));
        ClaimedCopy second = rig.take();

        assertThat(rig.operator().restart(withId("head"), "ann")).isOne();

        assertThat(rig.take()).isNull();
        assertThat(label(rig.finish(second, copy -> DeliveryResult.DELIVERED))).isEqualTo("second");
        assertThat(rig.drain()).containsExactly("head", "third");
    }

    @Test
    void aMessageThatExpiresDuringItsDeliveryCountsAsDelivered() {
        rig.accept(expiring("m", "A", ""));

        rig.finish(rig.take(), copy -> {
            rig.advance(Duration.ofSeconds(61));
            return DeliveryResult.DELIVERED;
        });

        assertThat(rig.find("m").status()).isEqualTo(Status.DELIVERED);
    }

    @Test
    void anExpiredMessageOfAPausedReceiverGoesToItsExceptionQueue() {
        rig.options.followUps((copy, status, error) -> status == Status.EXPIRED
                ? List.of(FollowUps.forward(
                        copy, Copy.of(copy.copy().header(), copy.copy().exceptionQueue(), NORMAL)))
                : List.of());
        String large = "x".repeat(600_000);
        Copy copy = withExceptionQueue(expiring("m", "A", "").copies().get(0), "ERRORS");
        rig.operator().pause("A", "ann");
        rig.accept(new Submission(QUEUE, SENDER, id("m"), List.of(copy), documents(large)));

        rig.advance(Duration.ofSeconds(60));

        assertThat(rig.drain()).containsExactly(large);
        assertThat(rig.operator().list(withId("m"), 5))
                .map(found -> found.receiver() + " " + found.status())
                .containsExactly("ERRORS delivered", "A forwarded");
    }

    @Test
    void aMessageThatCannotBeForwardedKeepsNoOtherFromEnding() {
        rig.options.followUps((copy, status, error) ->
                status == Status.EXPIRED && copy.copy().receiver().equals("A")
                        ? List.of(FollowUps.forward(copy, Copy.of(copy.copy().header(), "ERRORS", NORMAL)))
                        : List.of());
        List<Copy> copies = expiring("unreadable", "A", "").copies();
        rig.accept(new Submission(QUEUE, SENDER, id("unreadable"), copies, documents("x".repeat(600_000))));
        rig.writes().write(tx -> tx.session().update("DELETE FROM xi_chunk"));
        rig.clock.advance(Duration.ofSeconds(1));
        rig.accept(expiring("expired", "B", ""));
        rig.accept(message("cancelled", "B", NORMAL, "Q"));
        rig.accept(message("next", "B", NORMAL, "Q"));
        rig.operator().cancel(withId("cancelled"), "ann");
        rig.clock.advance(Duration.ofSeconds(60));

        rig.keepHouse();

        assertThat(Stream.of("unreadable", "expired", "next")
                        .map(label -> rig.find(label).status()))
                .containsExactly(Status.WAITING, Status.EXPIRED, Status.WAITING);
        assertThatThrownBy(rig::keepHouse).hasMessageContaining("Cannot read the message's documents");
    }

    @Test
    void everyKindOfEndCommitsItsFollowUps() {
        rig.options.followUps((copy, status, error) -> copy.copy().receiver().equals("SHOP")
                ? List.of()
                : List.of(message((label(copy) + " " + status + " " + error).strip(), "SHOP")));
        rig.settings.put("SHOP", ReceiverSettings.DEFAULT.withMaxBacklog(0));
        rig.operator().pause("SHOP", "ann");
        List.of(message("a", "A"), message("b", "A"), message("c", "A"), expiring("d", "A", ""))
                .forEach(rig::accept);

        rig.attemptNext(DeliveryResult.DELIVERED.withFollowUps(List.of(message("from the route", "SHOP"))));
        rig.attemptNext(DeliveryResult.of(DeliveryResult.Kind.PERMANENT, "rejected"));
        rig.attemptNext(DeliveryResult.of(DeliveryResult.Kind.RETRY, "busy"));
        rig.operator().cancel(withId("c"), "ann");
        rig.advance(Duration.ofSeconds(60));
        rig.close();
        rig.operator().resume("SHOP", "ann");

        assertThat(rig.drain())
                .containsExactly("from the route", "a delivered", "b failed rejected", "c cancelled busy", "d expired");
    }

    @Test
    void followUpsThatFailDoNotRepeatADelivery() {
        rig.options.followUps((copy, status, error) -> {
            throw new IllegalStateException("expected by the test");
        });
        rig.accept(message("m", "A"));
        Submission unstorable = message("ack", copy("ack", "SHOP").withValues(Map.of("x", new Object())));

        assertThat(rig.drain(copy -> DeliveryResult.DELIVERED.withFollowUps(List.of(unstorable))))
                .containsExactly("m");
        assertThat(rig.find("m").status()).isEqualTo(Status.DELIVERED);
    }

    @Test
    void cancellingAHeadThatIsUnderWayFreesItsSequenceOnlyAfterTheAttempt() {
        rig.accept(message("head", "A", NORMAL, "Q"));
        rig.accept(message("next", "A", NORMAL, "Q"));
        ClaimedCopy head = rig.take();

        rig.operator().cancel(withId("head"), "ann");
        rig.catchUp();

        assertThat(rig.take()).isNull();
        rig.finish(head, copy -> DeliveryResult.of(DeliveryResult.Kind.RETRY, "busy"));
        rig.catchUp();
        assertThat(rig.drain()).containsExactly("next");
        assertThat(rig.find("head").status()).isEqualTo(Status.CANCELLED);
    }

    @Test
    void documentsGoFirstThenTheRecordAndLastTheId() {
        rig.options.keepMessages(Duration.ofDays(7));
        Submission large =
                new Submission(QUEUE, SENDER, id("m"), List.of(copy("m", "A")), documents("x".repeat(600_000)));
        rig.accept(large);
        rig.attemptNext(DeliveryResult.of(DeliveryResult.Kind.RETRY, "busy"));
        rig.advance(Duration.ofDays(2));
        rig.drain();
        rig.engine().attach(id("m"), found -> true, new Acknowledgment(AckKind.SYSTEM, "OK", ""));
        rig.index();

        rig.advance(Duration.ofHours(22));
        assertThat(rig.show("m").documents()).isNotNull();
        rig.advance(Duration.ofHours(2));
        assertThat(rig.show("m").documents()).isNull();
        rig.advance(Duration.ofDays(26));
        assertThat(rig.operator().list(withId("m"), 1)).isEmpty();
        assertThat(rig.accept(large)).isEqualTo(Acceptance.REPEAT);
        rig.advance(Duration.ofDays(1));

        assertThat(Stream.of("payload", "chunk", "upload", "message", "attempt", "acknowledgment", "id", "term"))
                .allSatisfy(
                        table -> assertThat(rig.rows("xi_" + table)).as(table).isZero());
        assertThat(rig.accept(large)).isEqualTo(Acceptance.ACCEPTED);
    }

    @Test
    void nothingUndeliveredIsEverPurged() {
        rig.operator().pause("PAUSED", "ann");
        rig.accept(message("failed", "A"));
        rig.attemptNext(DeliveryResult.of(DeliveryResult.Kind.PERMANENT, "rejected"));
        rig.accept(expiring("expired", "PAUSED", ""));
        rig.accept(message("half", copyFor("half", "A"), copyFor("half", "PAUSED")));
        rig.drain();
        rig.index();

        rig.advance(Duration.ofDays(400));
        rig.advance(Duration.ofDays(400));

        assertThat(rig.accept(message("half", "A"))).isEqualTo(Acceptance.REPEAT);
        assertThat(rig.operator().list(withId("half"), 5))
                .extracting("receiver")
                .containsExactly("PAUSED");
        rig.operator().resume("PAUSED", "ann");
        rig.operator().restart(MessageFilter.ALL, "ann");
        assertThat(rig.drain()).containsExactly("failed", "expired", "half");
    }

    @Test
    void anUploadThatACrashLeftBehindIsRemovedAfterAnHour() throws IOException {
        new Uploads(rig.database(), rig.writes())
                .store(documents("x".repeat(600_000)).all());

        rig.advance(Duration.ofMinutes(59));
        assertThat(rig.rows("xi_chunk")).isEqualTo(3);
        rig.advance(Duration.ofMinutes(2));
        assertThat(rig.rows("xi_chunk") + rig.rows("xi_upload")).isZero();
    }
}
