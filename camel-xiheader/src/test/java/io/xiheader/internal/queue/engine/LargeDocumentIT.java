// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.engine;

import static io.xiheader.internal.queue.Messages.QUEUE;
import static io.xiheader.internal.queue.Messages.SENDER;
import static io.xiheader.internal.queue.Messages.copy;
import static io.xiheader.internal.queue.Messages.id;
import static io.xiheader.internal.queue.Messages.message;
import static io.xiheader.internal.queue.Messages.text;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.Shares;
import io.xiheader.internal.queue.Submission;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Enumeration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Passes a document through a heap of 256 MB. The system property {@code xiheader.megabytes} gives its size. */
class LargeDocumentIT {
    private static final int MEGABYTE = 1 << 20;

    @TempDir
    Path folder;

    @Test
    void onSqliteADocumentLargerThanTheHeapIsStreamedWhileOthersPass() throws IOException {
        runInSmallHeap(TestStore.sqlite(folder.resolve("data")));
    }

    @Test
    void onPostgresADocumentLargerThanTheHeapIsStreamedWhileOthersPass() throws IOException {
        runInSmallHeap(TestStore.postgres());
    }

    private void runInSmallHeap(TestStore store) throws IOException {
        String megabytes = System.getProperty("xiheader.megabytes", "300");
        int exit = ChildJvm.start(folder, LargeDocumentIT.class, store.location(), megabytes)
                .onExit()
                .join()
                .exitValue();

        assertThat(exit).as(Files.readString(folder.resolve("child.log"))).isZero();
    }

    public static void main(String[] arguments) throws Exception {
        int megabytes = Integer.parseInt(arguments[1]);
        try (QueueEngine engine = new TestStore(arguments[0]).start(new EngineOptions())) {
            BlockingQueue<Content> delivered = new LinkedBlockingQueue<>();
            engine.consume(QUEUE, 2, Shares.DEFAULT, copy -> {
                delivered.add(copy.documents().payload());
                return DeliveryResult.DELIVERED;
            });
            Content large = generated(megabytes, n -> {
                if (n == megabytes / 2) {
                    engine.accept(message("halfway", "A"));
                    Rig.soon().until(() -> !delivered.isEmpty());
                }
            });

            engine.accept(new Submission(
                    QUEUE,
                    SENDER,
                    id("large"),
                    List.of(copy("large", "A")),
                    Documents.of(Part.of("large", "", large))));

            assertThat(text(delivered.take())).isEqualTo("halfway");
            assertThat(checksum(delivered.poll(1, TimeUnit.MINUTES)))
                    .isEqualTo(checksum(generated(megabytes, n -> {})));
        }
    }

    @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing else
    private static Content generated(int megabytes, Consumer<Integer> beforeMegabyte) {
        return new Content() {
            @Override
            public InputStream open() {
                SplittableRandom random = new SplittableRandom(1);
                return new SequenceInputStream(new Enumeration<InputStream>() {
                    private int made;

                    @Override
                    public boolean hasMoreElements() {
                        return made < megabytes;
                    }

                    @Override
                    public InputStream nextElement() {
                        beforeMegabyte.accept(made++);
                        byte[] bytes = new byte[MEGABYTE];
                        random.nextBytes(bytes);
                        return new ByteArrayInputStream(bytes);
                    }
                });
            }

            @Override
            public long size() {
                return (long) megabytes * MEGABYTE;
            }
        };
    }

    private static long checksum(Content content) throws IOException {
        try (var in = new CheckedInputStream(content.open(), new CRC32())) {
            assertThat(in.transferTo(OutputStream.nullOutputStream())).isEqualTo(content.size());
            return in.getChecksum().getValue();
        }
    }
}
