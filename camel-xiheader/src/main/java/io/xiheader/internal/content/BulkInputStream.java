// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.content;

import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/** A stream that needs only one method written. */
public abstract class BulkInputStream extends InputStream {
    protected BulkInputStream() {}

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
