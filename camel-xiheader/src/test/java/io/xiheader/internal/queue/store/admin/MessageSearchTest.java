// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.admin;

import static io.xiheader.internal.queue.Messages.QUEUE;
import static io.xiheader.internal.queue.Messages.SENDER;
import static io.xiheader.internal.queue.Messages.copy;
import static io.xiheader.internal.queue.Messages.copyFor;
import static io.xiheader.internal.queue.Messages.id;
import static io.xiheader.internal.queue.Messages.label;
import static io.xiheader.internal.queue.Messages.message;
import static io.xiheader.internal.queue.Messages.withId;
import static io.xiheader.internal.queue.Messages.withTimes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.xiheader.content.Documents;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.engine.WatchedTestSupport;
import io.xiheader.internal.queue.store.KnownIds;
import io.xiheader.queue.Copy;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageSummary;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MessageSearchTest extends WatchedTestSupport {
    private static final int BLOCK = SearchIndex.BLOCK;

    @Test
    void queueIsPartOfTheFilter() {
        rig.accept(message("here", "A"));
        rig.accept(new Submission("other", SENDER, id("there"), List.of(copy("there", "A")), Documents.NONE));

        assertThat(rig.operator().list(MessageFilter.builder().queue("other").build(), 10))
                .extracting(MessageSummary::queue)
                .containsExactly("other");
    }

    @Test
    void pageIsFilledFromBlocksThatLieApartAndNoFurther() {
        for (int i = 0; i < 3; i++) {
            rig.accept(message("rare" + i, copy("rare" + i, "RARE"), copyFor("rare" + i, "RARE")));
            fill("filler" + i, 2 * BLOCK);
        }
        rig.index();
        MessageFilter rare = MessageFilter.builder().receiver("RARE").build();

        List<MessageSummary> all = rig.operator().list(rare, 100);

        assertThat(all).hasSize(6);
        assertThat(rig.operator().list(rare, 3)).isEqualTo(all.subList(0, 3));
        assertThat(rig.operator().list(rare, all.get(2).number(), 2)).isEqualTo(all.subList(3, 5));
    }

    @Test
    void copiesOnBothSidesOfABlocksEdgeAreFoundByTheirMessagesId() {
        fill("before", 2 * BLOCK - 2);
        rig.accept(message("m", copy("m", "A"), copy("m", "B")));
        fill("after", 2 * BLOCK);
        rig.index();

        assertThat(rig.operator().list(withId("m"), 10))
                .extracting(MessageSummary::number)
                .containsExactly(2L * BLOCK, 2L * BLOCK - 1);
    }

    @Test
    void copyThatWasStoredUnderItsOwnIdIsFoundByTheOriginals() {
        Copy part = copyFor("m", "A");
        rig.accept(new Submission(QUEUE, SENDER, part.header().messageId(), List.of(part), Documents.NONE));
        fill("after", 2 * BLOCK);
        rig.index();

        assertThat(rig.operator().list(withId("m"), 10)).hasSize(1);
    }

    @Test
    void idThatTheDuplicateCheckKnowsTakesNoRoomInTheIndex() {
        rig.accept(message("m", "A"));
        rig.index();

        long terms = database.read(session -> session.number(
                "SELECT count(*) FROM xi_term WHERE kind IN (?, ?)",
                SearchIndex.Kind.ID.code,
                SearchIndex.Kind.CONVERSATION.code));
        assertThat(terms).isZero();
    }

    @Test
    void indexWaitsForCompanyUnlessVeryManyMessagesDo() {
        rig.accept(message("m", "A"));
        SearchIndex index = new SearchIndex(database, rig.writes(), new KnownIds(database), null);
        assertThat(index.extendIfDue()).isFalse();
        assertThat(rig.rows("xi_term")).isZero();

        rig.writes().write(tx -> tx.session().update("UPDATE xi_store SET indexed_no = -99999"));
        rig.searchIndex().extendIfDue();

        assertThat(rig.rows("xi_term")).isPositive();
    }

    @Test
    void onlyAMessageThatWaitsForATimeHasANextAttempt() {
        Instant due = rig.clock.instant().plusSeconds(60);
        rig.accept(message("ready", withTimes(copy("ready", "A"), rig.clock.instant(), null)));
        List.of("delayed", "cancelled")
                .forEach(label -> rig.accept(message(label, withTimes(copy(label, "A"), due, null))));
        rig.operator().cancel(withId("cancelled"), "ann");

        assertThat(rig.find("delayed").nextAttempt()).isEqualTo(due);
        assertThat(rig.find("ready").nextAttempt()).isNull();
        assertThat(rig.find("cancelled").nextAttempt()).isNull();
    }

    @Test
    void timeIsReadAsOperatorsTypeIt() {
        assertThat(Stream.of("2026-03-02", "2026-03-02T00:00", "2026-03-02 01:00+01:00")
                        .map(text -> MessageFilter.parseTime("from", text)))
                .containsOnly(Instant.parse("2026-03-02T00:00:00Z"));
        assertThat(MessageFilter.parseTime("from", null)).isNull();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> MessageFilter.parseTime("from", "2.3.2026"))
                .withMessageStartingWith("from is '2.3.2026'; expected 2026-03-02");
    }

    private void fill(String label, int copies) {
        rig.accept(message(
                label, Stream.generate(() -> copy(label, "A")).limit(copies).toArray(Copy[]::new)));
    }
}
