// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import static io.xiheader.internal.queue.Messages.copy;
import static io.xiheader.internal.queue.Messages.documents;
import static io.xiheader.internal.queue.Messages.header;
import static io.xiheader.internal.queue.Messages.message;
import static io.xiheader.internal.queue.Messages.text;
import static io.xiheader.internal.queue.Messages.withId;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.xiheader.content.Part;
import io.xiheader.header.HeaderField;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.queue.CopyNote;
import io.xiheader.internal.queue.engine.Journal;
import io.xiheader.internal.queue.engine.TestStore;
import io.xiheader.internal.queue.store.admin.Tallies;
import io.xiheader.queue.ChangeFilter;
import io.xiheader.queue.Copy;
import io.xiheader.queue.JournalEntry;
import io.xiheader.queue.KeptDocument;
import io.xiheader.queue.MessageDetails;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageOrigin;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.QueueOperator.Change;
import io.xiheader.queue.Status;
import io.xiheader.queue.WrongLogins;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

abstract class JournalContract extends StoreContract.Base {

    private static final long ALL = Long.MAX_VALUE;

    JournalContract(TestStore store) {
        super(store);
    }

    private Journal journal() {
        return rig.engine().journal();
    }

    private List<String> changes(ChangeFilter filter) {
        return rig.operator().changes(filter, ALL, 99).stream()
                .map(Change::action)
                .toList();
    }

    private static Copy keptFor(String label, Duration period) {
        return copy(label, "A").withValues(Map.of(CopyNote.KEEP_DOCUMENTS.key(), period.toMillis()));
    }

    private static Part part(String text) {
        return documents(text).main();
    }

    @Test
    void aRefusalKeepsItsOrigin() {
        MessageOrigin origin = new MessageOrigin("web", "10.0.0.7", "a.xml");
        journal().refused(header("bad"), "no", origin);
        journal().failedCall(header("call"), "A", "timed out");
        rig.writes().flush();

        assertThat(rig.operator().refusals(MessageFilter.ALL, ALL, 9))
                .map(JournalEntry::origin)
                .containsExactly(origin);
    }

    @Test
    void hugeValuesOfOldEntriesAreNeverListedAndAreSoonCut() {
        String huge = "x".repeat(1 << 20);
        journal().refused(header("huge").toBuilder().conversationId(huge).build(), "no", MessageOrigin.UNKNOWN);
        rig.writes().flush();
        assertThat(rig.operator().list(MessageFilter.ALL, 9))
                .map(MessageSummary::header)
                .containsExactly(XiHeader.EMPTY);

        rig.catchUp();

        assertThat(rig.find("huge").header().get(HeaderField.CONVERSATION_ID)).hasSize(255);
    }

    @Test
    void countsAddUpAndAreBounded() {
        for (int round = 0; round < 2; round++) {
            journal().count(Tallies.Kind.SENDER_LOGIN, "web", "10.0.0.7");
            journal().count(Tallies.Kind.IGNORED, "SHOP", "Ping\0");
            rig.advance(Duration.ofMinutes(1));
        }
        WrongLogins wrong = rig.operator().wrongLogins().get(0);
        assertThat(wrong)
                .isEqualTo(new WrongLogins(
                        false,
                        "web",
                        "10.0.0.7",
                        2,
                        wrong.first(),
                        wrong.first().plusSeconds(60)));

        IntStream.range(0, 3000).forEach(i -> journal().count(Tallies.Kind.SENDER_LOGIN, "", "host" + i));
        rig.catchUp();

        assertThat(rig.operator().wrongLogins()).hasSize(Tallies.MAX_ROWS);
        assertThat(rig.operator().wrongLogins().stream()
                        .mapToLong(WrongLogins::count)
                        .sum())
                .isEqualTo(3000);
        assertThat(rig.operator().ignoredMessages())
                .extracting("sender", "count")
                .containsExactly(tuple("SHOP", 2L));
    }

    @Test
    void aNodeThatStopsSavesItsLatestCounts() {
        journal().count(Tallies.Kind.IGNORED, "SHOP", "Ping");

        rig.close();

        assertThat(rig.operator().ignoredMessages()).hasSize(1);
    }

    @Test
    void theLogIsFilteredAndPagedAndKnowsAMessagesOwnEntries() {
        rig.accept(message("a", "A"));
        rig.accept(message("b", "B"));
        long a = rig.find("a").number();
        rig.operator().logRead(a, "bob", "documents/0");
        rig.operator().logRead(a, "bob", "documents/0");
        rig.advance(Duration.ofMinutes(11));
        Instant later = rig.clock.instant();
        rig.operator().logRead(a, "bob", "documents/0");
        rig.operator().cancel(MessageFilter.ALL, "ann");
        rig.operator().logChange("ann", "note", "100% sure");

        assertThat(changes(ChangeFilter.ofMessage(a))).containsExactly("cancel", "read payload", "read payload");
        assertThat(changes(ChangeFilter.ofMessage(rig.find("b").number()))).containsExactly("cancel");
        assertThat(changes(new ChangeFilter("ann", null, "%", null, null, null)))
                .containsExactly("note");
        assertThat(changes(new ChangeFilter(null, "read payload", null, null, later, Instant.MAX)))
                .hasSize(1);
        assertThat(changes(new ChangeFilter(null, null, null, null, null, later)))
                .hasSize(1);
        long second = rig.operator().changes(2).get(1).number();
        assertThat(rig.operator().changes(ChangeFilter.ALL, second, 9))
                .map(Change::user)
                .containsExactly("bob", "bob");
    }

    @Test
    void documentsStayForTheirOwnPeriodAndKeepTheirRecord() {
        rig.accept(message("short", keptFor("short", Duration.ZERO)));
        rig.accept(message("long", keptFor("long", Duration.ofDays(90))));
        rig.accept(message("usual", "A"));
        rig.index();
        rig.advance(Duration.ofHours(1));
        assertThat(rig.drain()).containsExactly("short", "long", "usual");

        rig.advance(Duration.ofMinutes(2));
        assertThat(rig.show("short").documents()).isNull();
        assertThat(rig.show("usual").documents()).isNotNull();

        rig.advance(Duration.ofDays(89));
        assertThat(rig.operator().list(withId("usual"), 1)).isEmpty();
        assertThat(text(rig.show("long").documents().payload())).isEqualTo("long");

        rig.advance(Duration.ofDays(2));
        rig.advance(Duration.ofDays(2));
        assertThat(List.of("xi_payload", "xi_message", "xi_keep"))
                .map(rig::rows)
                .containsOnly(0L);
    }

    @Test
    void sentDocumentsAndCallsOfAnySizeAreKeptAndPurgedWithTheirPayloads() {
        String large = "y".repeat(600_000);
        rig.options.journalSize(0);
        rig.accept(message("a", "A"));
        long number = rig.find("a").number();
        journal().sent(number, part("first " + large));
        journal().sent(number, part(large));
        journal().call(copy("call", "A"), "", documents("request " + large), part("response"));
        journal().call(copy("failed", "A"), "timed out", documents("request"), null);
        rig.drain();
        rig.index();
        rig.catchUp();

        assertThat(text(rig.operator()
                        .keptDocuments(number)
                        .get(KeptDocument.SENT)
                        .content()))
                .isEqualTo(large);
        MessageDetails call = rig.show("call");
        assertThat(call.summary().status()).isEqualTo(Status.ANSWERED);
        assertThat(text(call.documents().payload())).isEqualTo("request " + large);
        assertThat(text(rig.operator()
                        .keptDocuments(call.summary().number())
                        .get(KeptDocument.RESPONSE)
                        .content()))
                .isEqualTo("response");
        assertThat(text(rig.show("failed").documents().payload())).isEqualTo("request");

        rig.advance(Duration.ofDays(2));
        rig.catchUp();
        assertThat(List.of("xi_payload", "xi_document", "xi_chunk", "xi_upload"))
                .map(rig::rows)
                .containsOnly(0L);
    }
}
