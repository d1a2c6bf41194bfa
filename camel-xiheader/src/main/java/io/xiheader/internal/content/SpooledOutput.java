// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.content;

import io.xiheader.content.Content;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Collects what a mapping writes: in memory while it is small, and otherwise in a spool's file. */
public final class SpooledOutput extends OutputStream {
    private final Spool spool;
    private final ByteArrayOutputStream start = new ByteArrayOutputStream();
    private OutputStream target = start;
    private @Nullable Path file;
    private @Nullable IOException failure;

    private SpooledOutput(Spool spool) {
        this.spool = spool;
    }

    public static Content collect(Spool spool, IOConsumer<OutputStream> writer) throws IOException {
        SpooledOutput output = new SpooledOutput(spool);
        try {
            writer.accept(output);
        } catch (RuntimeException e) {
            if (output.failure == null) {
                throw e;
            }
        } finally {
            output.target.close();
        }
        if (output.failure != null) { // a full disk is not the mapping's fault, whatever that has made of it
            throw output.failure;
        }
        return output.file == null ? Content.of(output.start.toByteArray()) : Content.of(output.file);
    }

    @Override
    public void write(int oneByte) throws IOException {
        try {
            targetFor(1).write(oneByte);
        } catch (IOException e) {
            failure = e;
            throw e;
        }
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        try {
            targetFor(length).write(bytes, offset, length);
        } catch (IOException e) {
            failure = e;
            throw e;
        }
    }

    private OutputStream targetFor(int length) throws IOException {
        if (file == null && length > Spool.MEMORY_BUDGET - start.size()) {
            file = spool.newFile();
            target = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16);
            start.writeTo(target);
        }
        return target;
    }
}
