// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import static io.xiheader.internal.queue.Acceptance.ACCEPTED;
import static io.xiheader.internal.queue.Acceptance.REPEAT;
import static io.xiheader.internal.queue.Messages.QUEUE;
import static io.xiheader.internal.queue.Messages.SENDER;
import static io.xiheader.internal.queue.Messages.copy;
import static io.xiheader.internal.queue.Messages.copyFor;
import static io.xiheader.internal.queue.Messages.documents;
import static io.xiheader.internal.queue.Messages.header;
import static io.xiheader.internal.queue.Messages.id;
import static io.xiheader.internal.queue.Messages.message;
import static io.xiheader.internal.queue.Messages.text;
import static io.xiheader.internal.queue.Messages.withExceptionQueue;
import static io.xiheader.internal.queue.Messages.withRules;
import static io.xiheader.internal.queue.Messages.withTimes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.Priority;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.ReceiverSettings;
import io.xiheader.internal.queue.StoredCopy;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.codec.ColumnTexts;
import io.xiheader.internal.queue.engine.EngineOptions;
import io.xiheader.internal.queue.engine.TestStore;
import io.xiheader.queue.Copy;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.QueueException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

abstract class AcceptContract extends StoreContract.Base {
    AcceptContract(TestStore store) {
        super(store);
    }

    @Test
    void aCopyComesBackAfterARestartAsItWentIn() {
        XiHeader header = header("m").toBuilder()
                .conversationId("größe-😀")
                .dynamicConfiguration(DynamicConfiguration.EMPTY.with("urn:file", "FileName", "a\0b.xml"))
                .build();
        Copy copy = withRules(
                        withExceptionQueue(
                                withTimes(Copy.of(header, "ACME/ORDERS", Priority.HIGH), Instant.MIN, Instant.MAX),
                                "ERRORS"),
                        "orders",
                        "rush")
                .withValues(Map.of("amount", new BigDecimal("1.10"), "tags", List.of("a", 1L)));
        Part scan = new Part("scan", "image/png", "the order", "cid@example", Content.of(new byte[] {0, -1}));
        rig.accept(new Submission(QUEUE, "key\0", id("m"), List.of(copy), new Documents(null, List.of(scan))));
        Instant accepted = rig.clock.instant();
        rig.close();

        StoredCopy stored = rig.attemptNext(DeliveryResult.DELIVERED);

        assertThat(stored.copy()).isEqualTo(copy);
        assertThat(stored)
                .extracting("queue", "sender", "accepted", "attempt")
                .containsExactly(QUEUE, "key\0", accepted, 1);
        assertThat(stored.documents().main()).isNull();
        Part part = stored.documents().attachments().get(0);
        assertThat(part.withContent(scan.content())).isEqualTo(scan);
        assertThat(text(part.content())).isEqualTo(text(scan.content()));
    }

    @Test
    void aRepeatIsRecognisedAtOnceAfterARestartAndOnceItIsIndexed() {
        assertThat(rig.accept(message("m", "A"))).isEqualTo(ACCEPTED);
        for (Runnable step : List.<Runnable>of(() -> {}, rig::close, rig::index, rig::close)) {
            step.run();
            assertThat(rig.accept(message("m", "B"))).isEqualTo(REPEAT);
            assertThat(rig.engine().isKnown(SENDER, id("m"))).isTrue();
            assertThat(rig.engine().isKnown("OTHER", id("m"))).isFalse();
        }
        assertThat(rig.drain()).containsExactly("m");
    }

    @Test
    void theIndexCatchesUpOnceItIsFarBehind() {
        rig.accept(message("ignored"));
        rig.writes().write(tx -> tx.session().update("UPDATE xi_store SET indexed_no = -100000"));

        rig.searchIndex().extendIfDue();

        assertThat(rig.rows("xi_id")).isOne();
        assertThat(rig.rows("xi_store WHERE indexed_no = 1")).isOne();
    }

    @Test
    void aMessageWithoutCopiesIsOnlyRemembered() {
        assertThat(rig.accept(message("ignored"))).isEqualTo(ACCEPTED);
        rig.close();

        assertThat(rig.accept(message("ignored", "A"))).isEqualTo(REPEAT);
        assertThat(rig.operator().list(MessageFilter.ALL, 10)).isEmpty();
    }

    @Test
    void copiesShareTheirDocuments() {
        rig.accept(message("m", copyFor("m", "A"), copyFor("m", "B")));

        assertThat(rig.rows("xi_payload")).isOne();
        assertThat(rig.drain()).containsExactly("m", "m");
    }

    @Test
    void aFullBacklogRefusesALargeMessageBeforeItIsWritten() {
        rig.settings.put("A", ReceiverSettings.DEFAULT.withMaxBacklog(1));
        rig.accept(message("first", "A"));
        Submission large =
                new Submission(QUEUE, SENDER, id("large"), List.of(copy("large", "A")), documents("x".repeat(300_000)));

        assertThatThrownBy(() -> rig.accept(large)).hasMessageContaining("receiver A is at its limit of 1");
        assertThat(rig.rows("xi_chunk")).isZero();
    }

    @Test
    void aFullBacklogRefusesTheWholeMessageUntilThereIsRoom() {
        rig.settings.put("A", ReceiverSettings.DEFAULT.withMaxBacklog(1));
        rig.accept(message("first", "A"));
        Submission second = message("second", copyFor("second", "B"), copyFor("second", "A"));

        assertThatThrownBy(() -> rig.accept(second))
                .isInstanceOfSatisfying(
                        QueueException.class, e -> assertThat(e.kind()).isEqualTo(QueueException.Kind.BACKLOG_FULL))
                .hasMessageContaining("receiver A is at its limit of 1");
        assertThat(rig.accept(message("first", "A"))).isEqualTo(REPEAT);
        assertThat(rig.accept(message("other", "B"))).isEqualTo(ACCEPTED);
        assertThat(rig.drain()).containsExactly("first", "other");
        assertThat(rig.accept(second)).isEqualTo(ACCEPTED);
    }

    @Test
    void whatCannotBeStoredFaithfullyIsRefusedWithItsName() {
        Copy withObject = copy("m", "A").withValues(Map.of("socket", new Object()));
        Copy withHugeValue = copy("m", "A").withValues(Map.of("huge", new byte[CopyCodec.MAX_BYTES]));

        assertThatThrownBy(() -> rig.accept(message("m", withObject))).hasMessageContaining("'socket'");
        assertThatThrownBy(() -> rig.accept(message("m", withHugeValue))).hasMessageContaining("at most 4194304");
        assertThatThrownBy(() -> rig.accept(message("m", "A", Priority.LOW, "q".repeat(256))))
                .hasMessageContaining("queue id");
        assertThat(rig.engine().isKnown(SENDER, id("m"))).isFalse();
    }

    @Test
    void theLongestNamesFitIntoTheIndexes() {
        Random random = new Random(1);
        Supplier<String> name = () -> random.ints(ColumnTexts.MAX_NAME, 0x4E00, 0x9FFF)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
        String conversation = Stream.generate(name).limit(20).collect(Collectors.joining());
        XiHeader header = copy("m", "A", Priority.LOW, name.get()).header().toBuilder()
                .conversationId(conversation)
                .build();

        rig.accept(new Submission(
                name.get(), conversation, id("m"), List.of(Copy.of(header, name.get(), Priority.LOW)), Documents.NONE));
        rig.index();

        assertThat(rig.operator()
                        .list(MessageFilter.builder().conversation(conversation).build(), 5))
                .hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {PayloadRow.MAX_INLINE - 3, PayloadRow.MAX_INLINE - 2, 4 * ChunkedContent.CHUNK - 3, 1_500_000})
    void largeDocumentsComeBackByteForByte(int size) throws IOException {
        byte[] large = new byte[size];
        new Random(size).nextBytes(large);
        List<Part> attachments = List.of(
                Part.of("large", "", Content.of(large)),
                Part.of("empty", "", Content.EMPTY),
                documents("yz").main());
        rig.accept(new Submission(
                QUEUE,
                SENDER,
                id("m"),
                List.of(copy("m", "A")),
                new Documents(documents("x").main(), attachments)));

        List<Part> parts = rig.attemptNext(DeliveryResult.DELIVERED).documents().all();

        assertThat(parts.get(1).content().toBytes()).isEqualTo(large);
        assertThat(List.of(parts.get(0), parts.get(2), parts.get(3)))
                .map(part -> text(part.content()))
                .containsExactly("x", "", "yz");
        assertThat(rig.rows("xi_upload")).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 2_000_000})
    void aDocumentThatIsCutShortIsRefusedAndLeavesNothing(int size) {
        Content cutShort = new Content() {
            @Override
            public InputStream open() {
                return new ByteArrayInputStream(new byte[size - 1]);
            }

            @Override
            public long size() {
                return size;
            }
        };
        Documents documents = Documents.of(Part.of("a", "", cutShort));

        assertThatThrownBy(() -> rig.accept(new Submission(QUEUE, SENDER, id("m"), List.of(copy("m", "A")), documents)))
                .hasMessageContaining("changed while it was stored");
        rig.catchUp();

        assertThat(Stream.of("xi_chunk", "xi_upload", "xi_payload", "xi_message")
                        .map(rig::rows))
                .containsOnly(0L);
    }

    @Test
    void aStoreFromANewerVersionIsRefused() {
        rig.writes().write(tx -> tx.session().update("UPDATE xi_store SET format = 3"));
        rig.close();

        assertThatThrownBy(() -> store.start(new EngineOptions())).hasMessageContaining("has format 3");
        assertThatThrownBy(store::operator).hasMessageContaining("has format 3");
    }

    @Test
    void anOperatorMakesNoStore() {
        assertThatThrownBy(store::operator).hasMessageContaining("There is no message store in");
    }
}
