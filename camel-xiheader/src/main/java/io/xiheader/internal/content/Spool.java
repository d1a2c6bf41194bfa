// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.content;

import io.xiheader.content.Content;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;

/**
 * Turns one message's streams into {@link Content}. The first {@value #MEMORY_BUDGET} bytes of all of them together
 * stay in memory; the rest goes to temporary files that only their owner can read, and that {@link #close()} deletes.
 */
public final class Spool implements AutoCloseable {
    public static final int MEMORY_BUDGET = 1 << 20;

    private final Path directory;
    private final List<Path> files = new ArrayList<>();
    private int budget = MEMORY_BUDGET;

    /** A spool in the JVM's folder for temporary files. */
    public Spool() {
        this(TempFiles.folder());
    }

    /** A spool in this folder, which is made when the first file is needed. */
    public Spool(Path directory) {
        this.directory = directory;
    }

    /** Reads the stream to its end, and leaves it open. */
    public synchronized Content add(InputStream in) throws IOException {
        byte[] start = BulkInputStream.readAtMost(in, budget + 1);
        if (start.length <= budget) {
            budget -= start.length;
            return Content.of(start);
        }
        Path file = newFile();
        try (OutputStream out = Files.newOutputStream(file)) {
            out.write(start);
            in.transferTo(out);
        }
        return Content.of(file);
    }

    /** An empty file that this spool will delete, for a writer that cannot be read as a stream. */
    public synchronized Path newFile() throws IOException {
        Path file = Files.createTempFile(Files.createDirectories(directory), TempFiles.prefix(), ".spool");
        files.add(file);
        return file;
    }

    @Override
    public synchronized void close() {
        try {
            IOConsumer.forAll(Files::deleteIfExists, files); // one that cannot go must not keep the others
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            files.clear();
        }
    }
}
