// SPDX-License-Identifier: Apache-2.0
package io.xiheader.content;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Bytes of a known length that never change. Any number of threads can read them, each from the start. */
public interface Content {
    Content EMPTY = of(new byte[0]);

    /** The array is not copied; the caller must leave it alone. */
    static Content of(byte[] bytes) {
        return new Content() {
            @Override
            public InputStream open() {
                return new ByteArrayInputStream(bytes);
            }

            @Override
            public long size() {
                return bytes.length;
            }

            @Override
            public byte[] toBytes() {
                return bytes.clone();
            }
        };
    }

    /** The file must stay as it is while the content is in use. */
    static Content of(Path file) throws IOException {
        long size = Files.size(file);
        return new Content() {
            @Override
            public InputStream open() throws IOException {
                return Files.newInputStream(file);
            }

            @Override
            public long size() {
                return size;
            }
        };
    }

    /** A new stream, which the caller closes. */
    InputStream open() throws IOException;

    long size();

    /** A copy of all bytes, for content that is known to be small. */
    default byte[] toBytes() throws IOException {
        try (InputStream in = open()) {
            return in.readAllBytes();
        }
    }
}
