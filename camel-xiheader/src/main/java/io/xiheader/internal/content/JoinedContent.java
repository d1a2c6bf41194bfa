// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.content;

import io.xiheader.content.Content;
import java.io.IOException;
import java.io.InputStream;
import java.util.Iterator;
import java.util.List;

/** Pieces in a row, of which one is open at a time. */
public record JoinedContent(List<Content> pieces) implements Content {
    @Override
    public long size() {
        return pieces.stream().mapToLong(Content::size).sum();
    }

    @Override
    public InputStream open() {
        Iterator<Content> rest = pieces.iterator();
        return new BulkInputStream() {
            private InputStream current = InputStream.nullInputStream();

            @Override
            protected int readSome(byte[] into, int offset, int length) throws IOException {
                int count = current.read(into, offset, length);
                while (count < 0 && rest.hasNext()) {
                    current.close();
                    current = rest.next().open();
                    count = current.read(into, offset, length);
                }
                return count;
            }

            @Override
            public void close() throws IOException {
                current.close();
            }
        };
    }
}
