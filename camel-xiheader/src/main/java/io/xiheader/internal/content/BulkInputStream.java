// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.content;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Objects;

/** A stream that needs only one method written. */
public abstract class BulkInputStream extends InputStream {
    private static final int FIRST_BUFFER = 2048;

    protected BulkInputStream() {}

    /** As {@link InputStream#readNBytes(int)}, which takes 8 KB or more for the smallest message. */
    public static byte[] readAtMost(InputStream in, int limit) throws IOException {
        byte[] bytes = new byte[Math.min(limit, FIRST_BUFFER)];
        int size = in.readNBytes(bytes, 0, bytes.length);
        while (size == bytes.length && size < limit) {
            bytes = Arrays.copyOf(bytes, (int) Math.min(limit, 2L * size));
            size += in.readNBytes(bytes, size, bytes.length - size);
        }
        return size == bytes.length ? bytes : Arrays.copyOf(bytes, size);
    }

    /** Reads at least one byte and at most {@code length}, or returns -1 at the end. */
    protected abstract int readSome(byte[] into, int offset, int length) throws IOException;

    @Override
    public final int read(byte[] into, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, into.length);
        return length == 0 ? 0 : readSome(into, offset, length);
    }

    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return readSome(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }
}
