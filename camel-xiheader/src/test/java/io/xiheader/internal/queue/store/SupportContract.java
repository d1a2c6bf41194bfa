// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import static io.xiheader.internal.queue.Messages.arrival;
import static io.xiheader.internal.queue.Messages.copy;
import static io.xiheader.internal.queue.Messages.copyFor;
import static io.xiheader.internal.queue.Messages.id;
import static io.xiheader.internal.queue.Messages.message;
import static io.xiheader.internal.queue.Messages.text;
import static io.xiheader.internal.queue.Messages.withId;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.AckKind;
import io.xiheader.header.Priority;
import io.xiheader.internal.queue.Acceptance;
import io.xiheader.internal.queue.CopyNote;
import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.FollowUps;
import io.xiheader.internal.queue.Messages;
import io.xiheader.internal.queue.StoredCopy;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.dispatch.ClaimedCopy;
import io.xiheader.internal.queue.engine.TestStore;
import io.xiheader.internal.queue.store.admin.EditedKeys;
import io.xiheader.internal.queue.store.admin.FileRows;
import io.xiheader.internal.queue.store.admin.NameRows;
import io.xiheader.internal.queue.store.admin.PartRows;
import io.xiheader.internal.queue.store.admin.Resends;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.queue.Copy;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.NumberRanges;
import io.xiheader.queue.QueueOperator;
import io.xiheader.queue.QueueOperator.Action;
import io.xiheader.queue.Status;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A support desk's work: find a message, mend it, send it again. */
abstract class SupportContract extends StoreContract.Base {
    private static final DeliveryResult REFUSED = DeliveryResult.of(DeliveryResult.Kind.PERMANENT, "No such material");

    SupportContract(TestStore store) {
        super(store);
    }

    private static Content content(String text) {
        return Content.of(text.getBytes(StandardCharsets.UTF_8));
    }

    private void acceptWithKeys(String label, String receiver, String queueId, Map<String, Object> values) {
        rig.accept(
                message(label, copy(label, receiver, Priority.NORMAL, queueId).withValues(values)));
    }

    private void assertFinds(MessageFilter.Builder filter, String... labels) {
        assertThat(rig.operator().list(filter.build(), 10))
                .as("%s", filter.build())
                .extracting(found -> found.header().messageId())
                .containsExactlyInAnyOrderElementsOf(
                        Stream.of(labels).map(Messages::id).toList());
    }

    private long depth(Priority priority) {
        return rig.operator().statistics().figures().stream()
                .filter(figures -> figures.priority() == priority)
                .mapToLong(figures -> figures.depth())
                .sum();
    }

    @Test
    void messagesAreFoundByKeyQueueIdStartOfIdOwnNameAndPattern() {
        acceptWithKeys(
                "a",
                "CRM_1",
                "Q1",
                Map.of(Copy.SEARCH, Map.of("OrderNo", List.of("4711"), "Item", List.of("x=1", "5%"))));
        acceptWithKeys("b", "CRMx1", "Q2", Map.of(Copy.SEARCH, Map.of("Item", List.of("4711", "4712"))));
        acceptWithKeys("c", "ERP[1]", "", Map.of(CopyNote.OWN_SENDER.key(), "ACME/SHOP"));
        // The block of these three must be one that only the index leads to.
        for (int i = 0; i < 3; i++) {
            rig.accept(message(
                    "fill" + i,
                    Stream.generate(() -> copy("fill", "Z")).limit(100).toArray(Copy[]::new)));
        }

        for (int pass = 0; pass < 2; pass++) {
            assertFinds(MessageFilter.builder().find("4711"), "a", "b");
            assertFinds(MessageFilter.builder().find("OrderNo=4711"), "a");
            assertFinds(MessageFilter.builder().find("Item = 471*"), "b");
            assertFinds(MessageFilter.builder().find("x=1"), "a");
            assertFinds(MessageFilter.builder().find("*%"), "a");
            assertFinds(MessageFilter.builder().find("471"));
            assertFinds(MessageFilter.builder().queueId("Q2"), "b");
            assertFinds(MessageFilter.builder().queueId("*"), "a", "b");
            assertFinds(MessageFilter.builder().receiver("CRM_*"), "a");
            assertFinds(MessageFilter.builder().receiver("crm*"));
            assertFinds(MessageFilter.builder().receiver("*[1]"), "c");
            assertFinds(MessageFilter.builder().sender("ACME/*"), "c");
            assertFinds(MessageFilter.builder().sender("SHOP").receiver("E*"), "c");
            assertFinds(MessageFilter.builder().idOrStart(id("b").normalized().substring(0, 11)), "b");
            rig.index();
        }
    }

    @Test
    void anEditedCopyKeepsItsPlaceInItsSequence() {
        Stream.of("1", "2", "3", "4").forEach(label -> rig.accept(message(label, "A", Priority.NORMAL, "Q")));
        assertThat(rig.drain(copy -> Messages.label(copy).equals("2") ? REFUSED : DeliveryResult.DELIVERED))
                .containsExactly("1", "2");

        rig.operator().edit(rig.find("4").number(), content("4 mended"), "ann");
        rig.operator().edit(rig.find("2").number(), content("2 mended"), "ann");

        assertThat(rig.drain()).containsExactly("2 mended", "3", "4 mended");
        assertThat(rig.operator().changes(1).get(0).detail())
                .contains("number=" + rig.find("2").number());
        assertThat(depth(Priority.NORMAL)).isZero();
    }

    @Test
    void anEditLeavesSiblingsOriginalAndRepeatsAloneAndIsPurgedWithThem() {
        Submission first = arrival("m", "wrong");
        Submission both = new Submission(
                first.queue(),
                first.sender(),
                first.id(),
                first.identity(),
                List.of(copyFor("m", "A"), copyFor("m", "B")),
                first.documents());
        rig.accept(both);
        rig.drain(copy -> REFUSED);
        long number = rig.find("mA").number();
        String large = "x".repeat(300_000);

        rig.operator().edit(number, content(large), "ann");
        assertThat(rig.drain(copy -> REFUSED)).containsExactly(large);
        rig.operator().edit(number, content("right"), "bob");
        rig.close();
        rig.operator().restart(withId("mB"), "ann");

        assertThat(rig.drain()).containsExactlyInAnyOrder("right", "wrong");
        assertThat(rig.accept(both)).isEqualTo(Acceptance.REPEAT);
        QueueOperator.Edit edit = rig.operator().editOf(number).orElseThrow();
        assertThat(edit.user()).isEqualTo("bob");
        assertThat(text(edit.original().payload())).isEqualTo("wrong");
        assertThat(rig.operator().editOf(rig.find("mB").number())).isEmpty();

        rig.index();
        rig.advance(Duration.ofDays(2));
        assertThat(Stream.of("xi_payload", "xi_edit", "xi_chunk").map(rig::rows))
                .containsOnly(0L);
        assertThat(rig.operator().select(Action.RESEND, MessageFilter.ALL).count())
                .isZero();
    }

    @Test
    void aCopyThatAWorkerMayHoldIsNotEdited() {
        rig.accept(message("taken", "A"));
        rig.accept(message("next", "A"));
        ClaimedCopy claim = rig.take();
        long taken = rig.find("taken").number();
        long next = rig.find("next").number();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> rig.operator().edit(next, content("new"), "ann"))
                .withMessageContaining("Pause");
        rig.operator().pause("A", "ann");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> rig.operator().edit(taken, content("new"), "ann"))
                .withMessageContaining("being delivered");
        rig.finish(claim, copy -> DeliveryResult.DELIVERED);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> rig.operator().edit(taken, content("new"), "ann"))
                .withMessageContaining("is delivered");
        rig.operator().edit(next, content("new"), "ann");
        rig.operator().resume("A", "ann");

        assertThat(rig.drain()).containsExactly("new");
    }

    @Test
    void anExpiryThatWasPreparedBeforeAnEditDoesNotForwardTheOldDocument() {
        rig.options.followUps((copy, status, error) ->
                status == Status.EXPIRED ? List.of(FollowUps.forward(copy, copy("late", "LATE"))) : List.of());
        Instant now = rig.clock.instant();
        rig.accept(message("m", Messages.withTimes(copy("m", "A"), now.plusSeconds(99), now.plusSeconds(9))));
        long number = rig.find("m").number();
        rig.clock.advance(Duration.ofSeconds(10));
        Transition prepared = rig.attempts()
                .end(rig.database()
                        .read(session -> CopyRow.readAll(session, List.of(number)))
                        .get(0));

        rig.operator().edit(number, content("mended"), "ann");
        rig.writes().submit(prepared);
        rig.writes().flush();
        rig.catchUp();

        assertThat(rig.drain()).containsExactly("mended");
        assertThat(rig.find("m").status()).isEqualTo(Status.FORWARDED);
    }

    @Test
    void anEditInAnotherEncodingThanTheContentTypeNamesIsRefused() {
        Part main = Part.of("Main", "text/plain; charset=ISO-8859-1", content("Muller"));
        rig.accept(new Submission(Messages.QUEUE, "S", id("m"), List.of(copy("m", "A")), Documents.of(main)));
        rig.drain(copy -> REFUSED);
        long number = rig.find("m").number();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> rig.operator().edit(number, content("Müller"), "ann"))
                .withMessageContaining("Save it as ISO-8859-1");
        rig.operator().edit(number, Content.of("Müller".getBytes(StandardCharsets.ISO_8859_1)), "ann");

        assertThat(rig.attemptNext(DeliveryResult.DELIVERED)
                        .documents()
                        .payload()
                        .size())
                .isEqualTo(6);
    }

    @Test
    void aResendHasANewIdThatNamesTheOldOneAndTheSendersRepeatStaysARepeat() {
        String large = "x".repeat(300_000);
        rig.accept(arrival("m", large));
        rig.accept(message("failed", "B"));
        rig.drain(copy -> copy.copy().receiver().equals("B") ? REFUSED : DeliveryResult.DELIVERED);

        assertThat(rig.operator().resend(MessageFilter.ALL, "ann").count()).isEqualTo(1);

        StoredCopy again = rig.attemptNext(DeliveryResult.DELIVERED);
        assertThat(Messages.label(again)).isEqualTo(large);
        assertThat(again.copy().header().messageId()).isNotEqualTo(id("m"));
        assertThat(again.copy().values()).containsEntry(Copy.RESEND_OF, id("m").toString());
        assertThat(rig.operator().list(withId("m"), 10)).hasSize(2);
        assertThat(rig.accept(arrival("m", large))).isEqualTo(Acceptance.REPEAT);
        assertThat(rig.drain()).isEmpty();
    }

    @Test
    void resendsFromAnotherProcessJoinTheirSequenceInOrderAndKeepTheirKeys() {
        acceptWithKeys("1", "A", "Q", Map.of(Copy.SEARCH, Map.of("OrderNo", List.of("4711"))));
        acceptWithKeys("2", "A", "Q", Map.of());
        rig.drain();
        rig.accept(message("3", "A", Priority.NORMAL, "Q"));

        try (QueueOperator outside = store.operator()) {
            assertThat(outside.resend(MessageFilter.ALL, "ann").count()).isEqualTo(2);
        }
        rig.catchUp();
        rig.accept(message("4", "A", Priority.NORMAL, "Q"));

        assertThat(rig.drain()).containsExactly("3", "1", "2", "4");
        assertThat(rig.operator().list(MessageFilter.builder().find("4711").build(), 10))
                .hasSize(2);
        rig.index();
        rig.advance(Duration.ofDays(40));
        assertThat(rig.rows("xi_key")).isZero();
    }

    @Test
    void aFilterResendsEachMessageOnceHoweverOftenItWasResentBefore() {
        Stream.of("1", "2").forEach(label -> rig.accept(message(label, "A", Priority.NORMAL, "Q")));
        rig.drain();
        rig.clock.advance(Duration.ofHours(1));
        Instant later = rig.clock.instant();
        long resend = rig.operator().resend(withId("1"), "ann").first();
        rig.drain();
        assertThat(rig.find("1").number()).isEqualTo(resend);
        rig.operator().resend(MessageFilter.builder().number(resend).build(), "ann");
        assertThat(rig.drain()).containsExactly("1");

        rig.operator().resend(MessageFilter.builder().from(later).build(), "ann");
        assertThat(rig.drain()).containsExactly("1");

        assertThat(rig.operator().select(Action.RESEND, MessageFilter.ALL).count())
                .isEqualTo(2);
        rig.operator().resend(MessageFilter.ALL, "ann");
        assertThat(rig.drain()).containsExactly("1", "2");
    }

    @Test
    void aResendOfManyGoesOnIfOnesDocumentsArePurgedWhileTheyAreRead() {
        rig.accept(arrival("old", "x".repeat(300_000)));
        rig.drain();
        rig.advance(Duration.ofHours(20));
        rig.accept(message("young", "A"));
        rig.drain();
        rig.index();
        AtomicBoolean purged = new AtomicBoolean();
        Transactor purgingFirst = new Transactor() {
            @Override
            public <T> T write(Work<T> work) {
                if (!purged.getAndSet(true)) {
                    rig.advance(Duration.ofHours(10));
                }
                return rig.writes().write(work);
            }
        };
        Database database = rig.database();

        new Resends(database, rig.writes(), MessageInserter.outside(database), new Uploads(database, purgingFirst))
                .resend(MessageFilter.ALL, "ann");
        rig.catchUp();

        assertThat(rig.drain()).containsExactly("young");
    }

    @Test
    void theRecordOfASplitLastsAsLongAsItsCopysRecord() {
        rig.accept(message("m", "A"));
        long number = rig.find("m").number();
        PartRows parts = rig.engine().splitParts();
        parts.expect(number, id("m"), List.of(id("1"), id("2"), id("3")));
        assertThat(parts.read(number, id("m"))).containsEntry(id("1"), PartRows.State.TRIED);
        parts.delivered(number, id("1"), id("2"));
        assertThat(parts.read(number, id("m")))
                .containsEntry(id("2"), PartRows.State.TRIED)
                .containsEntry(id("3"), PartRows.State.OPEN);
        parts.expect(number, id("m"), List.of(id("4")));
        parts.notSent(number, id("4"));
        parts.keep(number, id("m"), Documents.of(Part.of("large", "", Content.of(new byte[300_000]))));

        assertThat(parts.result(number, id("m")))
                .map(part -> part.content().size())
                .containsExactly(300_000L);
        assertThat(parts.result(number, id("other"))).isEmpty();
        assertThat(rig.operator().keptDocuments(number)).isEmpty();
        assertThat(parts.read(number, id("m")))
                .isEqualTo(Map.of(id("1"), PartRows.State.DELIVERED, id("4"), PartRows.State.OPEN));
        assertThat(parts.copyOf(id("4"))).isEqualTo(number);
        assertThat(parts.report(number, id("1"), AckKind.SYSTEM_ERROR)).isTrue();
        assertThat(parts.report(number, id("4"), AckKind.APPLICATION)).isFalse();
        assertThat(parts.report(number, id("1"), AckKind.SYSTEM)).isTrue();
        assertThat(parts.report(number, id("1"), AckKind.APPLICATION)).isTrue();

        rig.drain();
        rig.index();
        rig.advance(Duration.ofDays(40));
        assertThat(List.of("xi_part", "xi_document", "xi_chunk")).allMatch(table -> rig.rows(table) == 0);
    }

    @Test
    void aFileNameIsHeldUntilItsCopyIsDelivered() {
        rig.accept(message("first", "A"));
        rig.accept(message("second", "A"));
        NameRows first = rig.engine().fileNames(rig.find("first").number());
        NameRows second = rig.engine().fileNames(rig.find("second").number());

        assertThat(first.claim(id("1"), "host/a", "a")).isTrue();
        assertThat(first.claim(id("1"), "host/b", "b")).isTrue();
        assertThat(second.claim(id("2"), "host/a", "a")).isTrue();
        assertThat(second.claim(id("2"), "host/b", "b")).isFalse();
        assertThat(first.of(id("1"))).contains("b");
        rig.attemptNext(DeliveryResult.DELIVERED);
        assertThat(second.claim(id("2"), "host/b", "b")).isTrue();
        assertThat(first.of(id("1"))).isEmpty();

        rig.drain();
        rig.index();
        rig.advance(Duration.ofDays(40));
        assertThat(rig.rows("xi_name")).isZero();
    }

    @Test
    void aFileInPlaceIsForgottenOnlyOnceItsOwnSourceHasLongMissedIt() {
        FileRows files = rig.engine().filesInPlace();
        List.of("stays", "goes").forEach(file -> files.taken(id("source"), id(file), id("1")));
        files.taken(id("other source"), id("other"), id("0"));
        files.taken(id("other source"), id("other"), id("1"));
        rig.advance(Duration.ofDays(400));
        files.listed(id("source"), List.of(id("new")));
        rig.advance(Duration.ofDays(20));
        files.listed(id("source"), List.of(id("stays"), id("new")));
        assertThat(files.isTaken(id("goes"), id("1"))).isTrue();

        rig.advance(Duration.ofDays(400));
        files.listed(id("source"), List.of(id("stays"), id("new")));

        assertThat(Stream.of("stays", "goes", "other", "new").filter(file -> files.isTaken(id(file), id("1"))))
                .containsExactly("stays", "other");
    }

    @Test
    void aBacklogGoesByItsNewPriorityAndAnAttemptUnderWayStillCounts() {
        rig.accept(message("under way", "A", Priority.LOW, ""));
        ClaimedCopy claim = rig.take();
        rig.accept(message("other", "B", Priority.NORMAL, ""));
        rig.accept(message("head", "A", Priority.LOW, "Q"));
        rig.accept(message("held", "A", Priority.LOW, "Q"));

        assertThat(rig.operator().prioritize(withId("held"), Priority.HIGH, "ann"))
                .isEqualTo(1);
        rig.operator().prioritize(withId("under way"), Priority.HIGH, "ann");
        assertThat(depth(Priority.HIGH)).isEqualTo(2);
        rig.finish(claim, copy -> DeliveryResult.DELIVERED);

        assertThat(rig.drain()).containsExactly("head", "held", "other");
        assertThat(Stream.of(Priority.values()).map(this::depth)).containsOnly(0L);
        assertThat(rig.show("held").copy().priorityRule()).isEqualTo(Copy.BY_OPERATOR);
    }

    @Test
    void anActionTakesOnlyWhatWasCounted() {
        Stream.of("1", "2", "3", "4").forEach(label -> rig.accept(message(label, "R" + label)));
        rig.operator().pause("R1", "ann");
        rig.operator().pause("R3", "ann");
        rig.drain(copy -> REFUSED);
        MessageFilter failed = MessageFilter.builder().statuses(Status.FAILED).build();
        NumberRanges counted = rig.operator().select(Action.CANCEL, failed);
        rig.operator().resume("R1", "ann");
        rig.operator().resume("R3", "ann");
        rig.drain(copy -> REFUSED);

        assertThat(counted.count()).isEqualTo(2);
        assertThat(rig.operator().cancel(failed.withNumbers(NumberRanges.parse("")), "ann"))
                .isZero();
        assertThat(rig.operator().cancel(failed.withNumbers(NumberRanges.parse(counted.toString())), "ann"))
                .isEqualTo(2);
        assertThat(rig.operator().list(failed, 10))
                .extracting(MessageSummary::receiver)
                .containsExactly("R3", "R1");
    }

    @Test
    void keysAreReadFromTheLatestEditEvenIfItComesWhileTheyAreRead() {
        rig.accept(message("m", "A"));
        rig.drain(copy -> REFUSED);
        long number = rig.find("m").number();
        rig.operator().edit(number, content("first"), "ann");
        rig.drain(copy -> REFUSED);
        EditedKeys keys = new EditedKeys(rig.database(), rig.writes(), stored -> {
            String document = text(stored.documents().payload());
            if (document.equals("first")) {
                rig.operator().edit(number, content("second"), "bob");
            }
            return Map.of("No", List.of(document));
        });

        assertThat(List.of(keys.step(), keys.step(), keys.step())).containsExactly(true, true, false);

        assertThat(rig.operator().list(MessageFilter.builder().find("No=second").build(), 10))
                .hasSize(1);
        assertThat(rig.show("m").copy().search()).isEqualTo(Map.of("No", List.of("second")));
        assertThat(rig.drain()).containsExactly("second");
    }
}
