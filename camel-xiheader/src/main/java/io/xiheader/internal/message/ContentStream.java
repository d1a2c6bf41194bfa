// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.message;

import io.xiheader.content.Content;
import io.xiheader.internal.content.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.apache.camel.Exchange;
import org.apache.camel.StreamCache;
import org.jspecify.annotations.Nullable;

/** A large body: a stream that Camel can reset and copy, so that it need not cache it in memory. */
final class ContentStream extends BulkInputStream implements StreamCache {
    private final Content content;
    private final ExchangeSpool spool;
    private @Nullable InputStream open;
    private long position;

    ContentStream(Content content, ExchangeSpool spool) {
        this.content = content;
        this.spool = spool;
        spool.closeAtEnd(this);
    }

    Content content() {
        return content;
    }

    @Override
    protected synchronized int readSome(byte[] buffer, int offset, int length) throws IOException {
        if (open == null) {
            open = content.open();
            open.skipNBytes(position);
        }
        int count = open.read(buffer, offset, length);
        position += Math.max(count, 0);
        return count;
    }

    @Override
    public synchronized int available() {
        return (int) Math.min(Integer.MAX_VALUE, content.size() - position);
    }

    @Override
    public synchronized void close() throws IOException {
        InputStream closing = open;
        open = null;
        if (closing != null) {
            closing.close();
        }
    }

    @Override
    public synchronized void reset() {
        position = 0;
        try {
            close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void writeTo(OutputStream out) throws IOException {
        try (InputStream in = content.open()) {
            in.transferTo(out);
        }
    }

    @Override
    public StreamCache copy(Exchange exchange) {
        spool.keepFor(exchange);
        return new ContentStream(content, spool);
    }

    @Override
    public boolean inMemory() {
        return false;
    }

    @Override
    public long length() {
        return content.size();
    }

    @Override
    public synchronized long position() {
        return position;
    }
}
