// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import static io.xiheader.internal.queue.Messages.message;
import static io.xiheader.internal.queue.Messages.withId;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.header.Priority;
import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.dispatch.ClaimedCopy;
import io.xiheader.internal.queue.engine.TestStore;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.QueueOperator;
import io.xiheader.queue.Status;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What operators see of an attempt that is under way. */
public abstract class LastingCallContract extends StoreContract.Base {
    LastingCallContract(TestStore store) {
        super(store);
    }

    private static MessageFilter with(Status status) {
        return MessageFilter.builder().statuses(status).build();
    }

    @Test
    void anotherProcessSeesSinceWhenItIsDeliveringAndWhatItHolds() {
        rig.accept(message("head", "A", Priority.NORMAL, "Q"));
        rig.accept(message("held", "A", Priority.NORMAL, "Q"));
        rig.accept(message("other", "B"));
        Instant began = rig.clock.instant();
        ClaimedCopy claim = rig.take();

        rig.advance(Duration.ofMillis(999));
        assertThat(rig.rows("xi_delivery")).as("a quick call writes nothing").isZero();
        rig.advance(Duration.ofMillis(1));

        try (QueueOperator outside = store.operator()) {
            assertThat(outside.list(with(Status.DELIVERING), 9)).singleElement().satisfies(head -> {
                assertThat(head.number()).isEqualTo(claim.row().number());
                assertThat(head.deliveringSince()).isEqualTo(began);
                assertThat(outside.show(head.number()).orElseThrow().summary()).isEqualTo(head);
            });
            assertThat(outside.list(with(Status.WAITING), 9)).containsExactly(rig.find("other"));
            assertThat(outside.list(with(Status.HELD), 9))
                    .extracting(MessageSummary::heldBy)
                    .containsExactly(claim.row().number());
        }

        rig.finish(claim, copy -> DeliveryResult.of(DeliveryResult.Kind.RETRY, "busy"));
        assertThat(rig.find("head").status()).isEqualTo(Status.RETRYING);
        rig.catchUp();
        assertThat(rig.rows("xi_delivery")).isZero();
    }

    @Test
    void attemptsThatALivingNodeCutsShortAreNotTakenForCrashes() {
        rig.writes().write(tx -> tx.session().update("INSERT INTO xi_node VALUES (4711, 'dead', '', 0, 0, 1, 0)"));
        rig.close();
        rig.accept(message("m", "A"));

        for (int i = 0; i < 6; i++) {
            rig.finish(rig.take(), copy -> {
                rig.dispatcher().abort(null); // as when the lease runs out
                return DeliveryResult.of(DeliveryResult.Kind.UNKNOWN, "interrupted");
            });
            assertThat(rig.find("m").status()).isNotEqualTo(Status.FAILED);
        }

        assertThat(rig.drain()).containsExactly("m");
    }

    @Test
    void aReceiverThatAnswersNoCallForTenSecondsIsFailing() {
        rig.workers = 8;
        rig.accept(message("hangs", "HANGING"));
        rig.accept(message("slow", "BUSY"));
        ClaimedCopy hanging = rig.take();
        rig.take();
        rig.advance(Duration.ofSeconds(9));
        rig.accept(message("quick", "BUSY"));
        assertThat(rig.drain()).containsExactly("quick");
        assertThat(rig.operator().statistics().failingReceivers()).isEmpty();

        rig.advance(Duration.ofSeconds(1));

        assertThat(rig.operator().statistics().failingReceivers())
                .map(failing -> failing.receiver() + ": " + failing.error())
                .containsExactly("HANGING: The receiver has not answered for more than 10 s");
        rig.finish(hanging, copy -> DeliveryResult.DELIVERED);
        assertThat(rig.operator().statistics().failingReceivers()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"DELIVERED, DELIVERED", "RETRY, CANCELLED"})
    void aCancelDuringAnAttemptIsOnlyARequestUntilThatEnds(DeliveryResult.Kind result, Status end) {
        rig.accept(message("under way", "A"));
        rig.accept(message("waiting", "A"));
        ClaimedCopy claim = rig.take();

        assertThat(rig.operator().cancel(MessageFilter.ALL, "ann")).isEqualTo(2);

        assertThat(rig.operator().list(with(Status.CANCELLED), 9)).containsExactly(rig.find("waiting"));
        assertThat(rig.find("under way"))
                .returns(Status.DELIVERING, MessageSummary::status)
                .returns(true, MessageSummary::cancelRequested);
        assertThat(rig.operator().cancel(withId("under way"), "ann")).isZero();
        rig.finish(claim, copy -> DeliveryResult.of(result, ""));
        rig.advance(Duration.ofMinutes(1));
        assertThat(rig.find("under way").status()).isEqualTo(end);
        assertThat(rig.drain()).isEmpty();
        assertThat(rig.rows("xi_delivery")).isZero();
    }

    @Test
    void aCancelByStatusTakesJustWhatIsDelivering() {
        rig.accept(message("under way", "A"));
        rig.accept(message("waiting", "A"));
        rig.take();
        rig.advance(Duration.ofSeconds(1));

        assertThat(rig.operator().cancel(with(Status.DELIVERING), "ann")).isOne();

        assertThat(rig.find("under way").cancelRequested()).isTrue();
        assertThat(rig.drain()).containsExactly("waiting");
    }

    @Test
    void nothingIsDeliveringOnceItsNodeHasGone() {
        rig.accept(message("m", "A"));
        rig.take();
        rig.advance(Duration.ofSeconds(10));

        rig.writes().write(tx -> tx.session().update("UPDATE xi_node SET seen = 0"));

        assertThat(rig.find("m").status()).isEqualTo(Status.WAITING);
        assertThat(rig.operator().statistics().failingReceivers()).isEmpty();
    }
}
