// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.delivery;

import io.xiheader.content.Content;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.remote.RemoteConnection;
import io.xiheader.internal.remote.RemoteLock;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import org.apache.commons.io.input.BoundedInputStream;

/** Appends to files on a server, and first takes back what an append that broke off has left. */
final class RemoteAppends {
    private RemoteAppends() {}

    /** Cuts a fragment off the file. Returns true if the file ends in this very message, whose attempt got no answer. */
    static boolean mend(RemoteConnection connection, RemoteLock lock, String file, String messageId, Content payload)
            throws IOException {
        boolean appended = false;
        for (String text : lock.notes()) {
            AppendNote note = AppendNote.parse(text).orElse(null);
            if (note == null) {
                continue;
            }
            // Some servers cannot replace a file in one step, and a cut may have stopped between the two.
            if (note.offset() > 0 && connection.size(lock.spareName()) == note.offset()) {
                connection.renameIfFree(lock.spareName(), file);
            }
            long size = connection.size(file);
            if (note.brokeOffAt(size) && connection.read(file, note::fits)) {
                cut(connection, lock, file, note.offset());
            }
            appended |= size == note.offset() + note.length()
                    && note.equals(AppendNote.of(note.offset(), messageId, payload));
        }
        if (!lock.notes().isEmpty()) {
            connection.delete(lock.spareName());
            lock.clearNotes();
        }
        return appended;
    }

    static void append(RemoteConnection connection, RemoteLock lock, String file, String messageId, Content payload)
            throws IOException {
        lock.note(AppendNote.of(connection.size(file), messageId, payload).toString());
        connection.write(file, payload, true);
        boolean taken = !connection.exists(file); // perhaps before the addition was whole
        lock.clearNotes();
        if (taken) {
            throw new NoSuchFileException(file, null, "Its reader has taken it during the append");
        }
    }

    /** FTP cannot shorten a file, so its beginning is sent anew. */
    private static void cut(RemoteConnection connection, RemoteLock lock, String file, long length) throws IOException {
        try (Spool spool = new Spool()) {
            Content kept = connection.read(
                    file,
                    in -> spool.add(BoundedInputStream.builder()
                            .setInputStream(in)
                            .setMaxCount(length)
                            .get()));
            if (kept.size() != length) {
                throw new IOException("The transfer broke off");
            }
            connection.write(lock.spareName(), kept, false);
        }
        lock.requireHeld();
        if (connection.exists(file)) { // otherwise its reader has taken it meanwhile
            connection.replace(lock.spareName(), file);
        }
    }
}
