// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.engine;

import static io.xiheader.internal.queue.Messages.QUEUE;
import static io.xiheader.internal.queue.Messages.SENDER;
import static io.xiheader.internal.queue.Messages.copy;
import static io.xiheader.internal.queue.Messages.documents;
import static io.xiheader.internal.queue.Messages.id;
import static io.xiheader.internal.queue.Messages.label;

import io.xiheader.header.Priority;
import io.xiheader.internal.queue.DeliveryResult;
import io.xiheader.internal.queue.ReceiverSettings;
import io.xiheader.internal.queue.Shares;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.store.CopyRow;
import io.xiheader.queue.Copy;
import io.xiheader.queue.QueueException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * A node under load, to be killed. Its senders repeat a message until it is acknowledged. Acknowledgments and
 * deliveries are appended to files with one system call each, so a kill loses no line and all nodes write in one order.
 */
final class CrashNode {
    static final int STREAMS = 8;
    /** This node has neither sequences nor a limit, so on PostgreSQL its commits begin the next transaction. */
    static final String PLAIN = "c";

    static final String ACKNOWLEDGED = "acknowledged";
    static final String DELIVERED = "delivered";

    /** No line spans two pages of its file. A kill could tear one that does, and a reader could see half of it. */
    private static final int LINE = 32;

    private CrashNode() {}

    /** Takes the store's location, the folder of the files, and the node's name. */
    public static void main(String[] arguments) throws IOException {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            Runtime.getRuntime().halt(2); // the test must not wait for a node that has lost its senders
        });
        Path folder = Path.of(arguments[1]);
        new Thread(CrashNode::endWithTheTest).start();
        boolean plain = arguments[2].equals(PLAIN);
        QueueEngine engine = startAtLast(new TestStore(arguments[0]), folder, plain);
        Map<String, Integer> last = new HashMap<>();
        try (Stream<String> lines = Files.lines(folder.resolve(ACKNOWLEDGED))) {
            lines.filter(line -> line.startsWith(arguments[2]))
                    .map(line -> line.split(" ", -1))
                    .forEach(words -> last.put(words[0], Integer.parseInt(words[1])));
        }
        for (int i = 0; i < (plain ? 2 : STREAMS); i++) {
            String stream = arguments[2] + (i % 2 == 0 && !plain ? "-ordered" : "-free") + i;
            new Thread(() -> send(engine, stream, last.getOrDefault(stream, 0), folder)).start();
        }
    }

    /** The input ends with the test's process, whatever becomes of that. */
    private static void endWithTheTest() {
        try {
            System.in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Runtime.getRuntime().halt(1);
    }

    /** An engine that delivers. One first attempt in fifty fails. */
    static QueueEngine start(TestStore store, Path folder, boolean plain) {
        ReceiverSettings settings = ReceiverSettings.DEFAULT
                .withRetries(Duration.ofHours(1), Duration.ofMillis(1), Duration.ofMillis(50))
                .withMaxBacklog(plain ? ReceiverSettings.UNLIMITED : 500);
        QueueEngine engine =
                store.start(new EngineOptions().lease(Duration.ofSeconds(2)).receivers(name -> settings));
        engine.consume(QUEUE, 8, Shares.DEFAULT, copy -> {
            if (copy.attempt() == 1 && copy.number() % 50 == 0) {
                return DeliveryResult.of(DeliveryResult.Kind.RETRY, "busy");
            }
            String label = label(copy).strip();
            boolean intact = copy.copy().header().originalMessageId().equals(id(label))
                    && label(copy).equals(payload(label));
            append(folder.resolve(DELIVERED), copy.copy().receiver() + " " + (intact ? label : "damaged 0"));
            return DeliveryResult.DELIVERED;
        });
        return engine;
    }

    /** A node refuses to start while its database is away, or if its connection is cut just then. */
    private static QueueEngine startAtLast(TestStore store, Path folder, boolean plain) {
        while (true) {
            try {
                return start(store, folder, plain);
            } catch (QueueException e) {
                if (e.kind() != QueueException.Kind.UNAVAILABLE) {
                    throw e;
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
            }
        }
    }

    private static void send(QueueEngine engine, String stream, int last, Path folder) {
        for (int n = last + 1; ; ) {
            String label = stream + " " + n;
            Priority priority = CopyRow.PRIORITIES.get(n % 3);
            String queueId = stream.contains("ordered") ? stream : "";
            List<Copy> copies = List.of(copy(label, "A", priority, queueId), copy(label, "B", priority, queueId));
            try {
                engine.accept(new Submission(QUEUE, SENDER, id(label), copies, documents(payload(label))));
                append(folder.resolve(ACKNOWLEDGED), label);
                n++;
            } catch (QueueException e) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
            }
        }
    }

    /** Every hundredth is large enough to be stored in chunks. */
    private static String payload(String label) {
        return label + " ".repeat(label.endsWith("00") ? 300_000 : 2000);
    }

    private static void append(Path file, String line) {
        try (OutputStream out = new FileOutputStream(file.toFile(), true)) {
            out.write((line + " ".repeat(LINE - 1 - line.length()) + "\n").getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
