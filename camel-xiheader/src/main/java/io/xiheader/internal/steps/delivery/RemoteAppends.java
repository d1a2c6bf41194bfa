// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.delivery;

import io.xiheader.content.Content;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.remote.RemoteConnection;
import io.xiheader.internal.remote.RemoteStat;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;

/** Appends to files on a server. FTP cannot take back an append that broke off, so its next attempt adds the rest. */
final class RemoteAppends {
    private record Begun(String messageId, long offset) {}

    private final Map<String, Begun> unfinished = new ConcurrentHashMap<>();

    /** The caller lets one copy at a time write to a file. */
    void append(RemoteConnection connection, String file, String messageId, Content payload) throws IOException {
        long size = connection.stat(file).map(RemoteStat::size).orElse(0L);
        Begun earlier = unfinished.get(file);
        long written = earlier != null && earlier.messageId.equals(messageId)
                ? written(connection, file, earlier.offset, size - earlier.offset, payload)
                : 0;
        unfinished.put(file, new Begun(messageId, size - written));
        try (Spool spool = new Spool();
                InputStream rest = payload.open()) {
            rest.skipNBytes(written);
            connection.write(file, written == 0 ? payload : spool.add(rest), true);
        }
        unfinished.remove(file);
    }

    /** The length of the file's end if that is the payload's beginning. All of it may be another node's equal message. */
    private static long written(RemoteConnection connection, String file, long offset, long length, Content payload)
            throws IOException {
        if (length <= 0 || length >= payload.size()) {
            return 0;
        }
        try (InputStream beginning = BoundedInputStream.builder()
                .setInputStream(payload.open())
                .setMaxCount(length)
                .get()) {
            boolean ours = connection.read(
                    file, in -> IOUtils.skip(in, offset) == offset && IOUtils.contentEquals(in, beginning));
            return ours ? length : 0;
        } catch (FileSystemException e) {
            return 0; // the login may write the file, but not read it
        }
    }
}
