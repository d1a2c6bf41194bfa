// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import static io.xiheader.internal.queue.Messages.QUEUE;
import static io.xiheader.internal.queue.Messages.SENDER;
import static io.xiheader.internal.queue.Messages.copy;
import static io.xiheader.internal.queue.Messages.id;
import static io.xiheader.internal.queue.Messages.message;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.internal.queue.Acceptance;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.engine.WatchedTestSupport;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UploadsTest extends WatchedTestSupport {
    private static final int CHUNK = ChunkedContent.CHUNK;

    @ParameterizedTest
    @ValueSource(ints = {CHUNK + 1, 2 * CHUNK, 4 * CHUNK, 4 * CHUNK + 7})
    void chunksHoldTheDocumentAndNothingMore(int size) {
        rig.accept(of(Content.of(new byte[size])));

        long stored = database.read(session -> session.number("SELECT sum(length(data)) FROM xi_chunk"));
        assertThat(stored).isEqualTo(size);
    }

    @Test
    void documentOfOneChunkStaysWithItsMessage() {
        rig.accept(of(Content.of(new byte[PayloadRow.MAX_INLINE])));

        assertThat(rig.rows("xi_chunk")).isZero();
    }

    @Test
    void otherSendersGetATurnAfterEachMegabyte() {
        rig.engine();
        int before = database.commits.get();

        rig.accept(of(Content.of(new byte[12 * CHUNK - 1])));

        assertThat(database.commits).hasValue(before + 1 + 3 + 1);
    }

    @Test
    void repeatOfALargeMessageIsNotWritten() {
        Submission large = of(Content.of(new byte[2 * CHUNK]));
        rig.accept(large);
        int before = database.commits.get();

        assertThat(rig.accept(large)).isEqualTo(Acceptance.REPEAT);
        assertThat(database.commits).hasValue(before);
    }

    @Test
    void documentsOfAMessageThatTurnsOutToBeARepeatAreRemovedAtOnce() {
        Content large = whileRead(40 * CHUNK, () -> rig.accept(message("m", "A")));

        assertThat(rig.accept(of(large))).isEqualTo(Acceptance.REPEAT);
        rig.catchUp();

        assertThat(rig.rows("xi_chunk") + rig.rows("xi_upload")).isZero();
    }

    @Test
    void senderThatPausesUntilItsUploadIsGivenUpIsRefused() {
        Content slow = whileRead(8 * CHUNK, () -> rig.advance(Duration.ofMinutes(61)));

        assertThatThrownBy(() -> rig.accept(of(slow))).hasMessageContaining("paused for more than an hour");
        assertThat(rig.rows("xi_chunk")).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 1})
    void smallDocumentThatChangesItsSizeIsRefused(int change) {
        Content changed = new Content() {
            @Override
            public InputStream open() {
                return new ByteArrayInputStream(new byte[10 + change]);
            }

            @Override
            public long size() {
                return 10;
            }
        };

        assertThatThrownBy(() -> rig.accept(of(changed))).hasMessageContaining("changed while it was stored");
    }

    private static Submission of(Content content) {
        return new Submission(
                QUEUE,
                SENDER,
                id("m"),
                List.of(copy("m", "A")),
                Documents.of(Part.of(Part.MAIN_DOCUMENT, "", content)));
    }

    private static Content whileRead(int size, Runnable event) {
        return new Content() {
            @Override
            public InputStream open() {
                event.run();
                return new ByteArrayInputStream(new byte[size]);
            }

            @Override
            public long size() {
                return size;
            }
        };
    }
}
