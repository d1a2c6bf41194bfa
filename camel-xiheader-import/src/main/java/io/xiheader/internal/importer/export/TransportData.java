// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.export;

import io.xiheader.internal.content.BulkInputStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;

/** The data of a transport file. After each mebibyte the file has a checksum, which offsets do not count. */
final class TransportData extends BulkInputStream {
    private static final int BLOCK = 1 << 20;
    private static final int CHECKSUM = 8;

    private final InputStream file;
    private int leftInBlock = BLOCK;

    TransportData(InputStream file) {
        this.file = new BufferedInputStream(file);
    }

    static long sizeOf(long fileSize) {
        return fileSize - fileSize / (BLOCK + CHECKSUM) * CHECKSUM;
    }

    @Override
    protected int readSome(byte[] buffer, int offset, int length) throws IOException {
        if (leftInBlock == 0) {
            file.readNBytes(CHECKSUM);
            leftInBlock = BLOCK;
        }
        int count = file.read(buffer, offset, Math.min(length, leftInBlock));
        leftInBlock -= Math.max(count, 0);
        return count;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
