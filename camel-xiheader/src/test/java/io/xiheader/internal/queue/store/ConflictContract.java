// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import static io.xiheader.internal.queue.Messages.QUEUE;
import static io.xiheader.internal.queue.Messages.SENDER;
import static io.xiheader.internal.queue.Messages.copy;
import static io.xiheader.internal.queue.Messages.documents;
import static io.xiheader.internal.queue.Messages.id;
import static io.xiheader.internal.queue.Messages.identity;
import static io.xiheader.internal.queue.Messages.message;
import static io.xiheader.internal.queue.Messages.withId;
import static io.xiheader.internal.queue.Messages.withTimes;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.header.Priority;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.queue.Acceptance;
import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.Messages;
import io.xiheader.internal.queue.ReceiverSettings;
import io.xiheader.internal.queue.StoredCopy;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.dispatch.ClaimedCopy;
import io.xiheader.internal.queue.engine.TestStore;
import io.xiheader.queue.Copy;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

abstract class ConflictContract extends StoreContract.Base {
    private static final MessageFilter CONFLICTS =
            MessageFilter.builder().statuses(Status.CONFLICT).build();

    private final List<Status> ends = new ArrayList<>();

    ConflictContract(TestStore store) {
        super(store);
        rig.options.followUps((copy, status, error) -> {
            ends.add(status);
            return List.of();
        });
    }

    /** It came under the id of "m", and expires in a minute. */
    private Submission conflict(String queueId) {
        XiHeader header = copy("changed", "A", Priority.NORMAL, queueId).header().toBuilder()
                .originalMessageId(id("m"))
                .build();
        Copy copy = withTimes(
                Copy.of(header, "A", Priority.NORMAL), null, rig.clock.instant().plusSeconds(60));
        return new Submission(
                QUEUE, SENDER, id("changed"), identity(0, "", "changed"), List.of(copy), documents("changed"), id("m"));
    }

    private MessageFilter byNumber() {
        return MessageFilter.builder().number(rig.find("changed").number()).build();
    }

    @Test
    void aConflictIsKeptWhateverTheBacklogAndItsAgeUntilItIsRestarted() {
        rig.settings.put("A", ReceiverSettings.DEFAULT.withMaxBacklog(1));
        rig.accept(message("m", "A"));

        assertThat(rig.accept(conflict(""))).isEqualTo(Acceptance.ACCEPTED);
        assertThat(rig.drain()).containsExactly("m");
        rig.index();
        assertThat(rig.operator().list(withId("m"), 9))
                .extracting("status")
                .containsExactly(Status.CONFLICT, Status.DELIVERED);
        rig.advance(Duration.ofDays(400));

        assertThat(rig.accept(conflict(""))).isEqualTo(Acceptance.REPEAT);
        assertThat(rig.find("changed").error()).contains(id("m").toString());
        assertThat(rig.events).extracting("status").containsOnlyOnce(Status.CONFLICT);
        assertThat(rig.operator().statistics().figures())
                .singleElement()
                .extracting("depth", "conflicts")
                .containsExactly(0L, 1L);
        assertThat(rig.drain()).isEmpty();

        assertThat(rig.operator().restart(CONFLICTS, "ann")).isOne();
        StoredCopy delivered = rig.attemptNext(DeliveryResult.DELIVERED);
        assertThat(Messages.label(delivered)).isEqualTo("changed");
        assertThat(delivered.copy().expiresAt()).isNull();
        assertThat(rig.operator().statistics().figures())
                .singleElement()
                .extracting("depth", "conflicts")
                .containsExactly(0L, 0L);
    }

    @Test
    void onlyItsNumberOrItsStatusRestartsAConflict() {
        rig.accept(conflict(""));

        for (MessageFilter filter : List.of(
                MessageFilter.ALL,
                withId("m"),
                withId("changed"),
                MessageFilter.builder().receiver("A").build())) {
            assertThat(rig.operator().restart(filter, "ann")).isZero();
        }
        assertThat(rig.drain()).isEmpty();

        assertThat(rig.operator().restart(byNumber(), "ann")).isOne();
        assertThat(rig.drain()).containsExactly("changed");
    }

    @Test
    void aConflictBlocksNoSequenceAndRejoinsBehindItsHead() {
        rig.accept(message("m", "A", Priority.NORMAL, "Q"));
        rig.accept(conflict("Q"));
        for (String label : List.of("2", "3", "4")) {
            rig.accept(message(label, "A", Priority.NORMAL, "Q"));
        }
        rig.attemptNext(DeliveryResult.DELIVERED);
        assertThat(Messages.label(rig.attemptNext(DeliveryResult.DELIVERED))).isEqualTo("2");
        ClaimedCopy head = rig.take();

        rig.operator().restart(CONFLICTS, "ann");

        assertThat(rig.take()).as("a second message of the sequence").isNull();
        assertThat(Messages.label(rig.finish(head, copy -> DeliveryResult.DELIVERED)))
                .isEqualTo("3");
        assertThat(rig.drain()).containsExactly("changed", "4");
    }

    @Test
    void aCancelledConflictHasNoFollowUpAndIsPurged() {
        rig.accept(conflict("Q"));

        assertThat(rig.operator().cancel(byNumber(), "ann")).isOne();
        rig.catchUp();

        assertThat(rig.find("changed").status()).isEqualTo(Status.CANCELLED);
        assertThat(rig.operator().statistics().figures())
                .extracting("conflicts")
                .containsExactly(0L);
        assertThat(rig.drain()).isEmpty();
        assertThat(ends).isEmpty();
        rig.index();
        rig.advance(Duration.ofDays(31));
        assertThat(rig.rows("xi_payload")).isZero();
    }

    @Test
    void theNoteOnADeliveryIsKeptWithItsAttempt() {
        rig.accept(message("m", "A"));
        rig.attemptNext(DeliveryResult.of(DeliveryResult.Kind.RETRY, "busy"));
        rig.advance(Duration.ofSeconds(1));
        rig.attemptNext(DeliveryResult.of(DeliveryResult.Kind.DELIVERED, "answered as a duplicate"));

        assertThat(rig.show("m").attempts())
                .map(attempt -> attempt.error() + "/" + attempt.note())
                .containsExactly("busy/", "/answered as a duplicate");
    }
}
