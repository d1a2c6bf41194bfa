// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.admission;

import io.xiheader.internal.content.BulkInputStream;
import io.xiheader.internal.http.Chunks;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * A request's body that breaks off once its sender has fallen too far behind a least rate. Only the time spent waiting
 * for the sender counts, and a quick start buys no time for later.
 */
final class PacedInputStream extends BulkInputStream {
    private final InputStream in;
    private final long nanosPerByte;
    private final long graceNanos;
    private long behindNanos;

    PacedInputStream(InputStream in, int bytesPerSecond, long graceMillis) {
        this.in = in;
        this.nanosPerByte = TimeUnit.SECONDS.toNanos(1) / bytesPerSecond;
        this.graceNanos = TimeUnit.MILLISECONDS.toNanos(graceMillis);
    }

    @Override
    protected int readSome(byte[] into, int offset, int length) throws IOException {
        long start = System.nanoTime();
        int count = in.read(into, offset, length);
        if (count > 0) {
            behindNanos = Math.max(0, behindNanos + (System.nanoTime() - start) - count * nanosPerByte);
            if (behindNanos > graceNanos) {
                throw new Chunks.Broken(new TimeoutException("The request is slower than the minDataRate"));
            }
        }
        return count;
    }

    /** A gzip stream asks this to learn whether another member follows. */
    @Override
    public int available() throws IOException {
        return in.available();
    }
}
