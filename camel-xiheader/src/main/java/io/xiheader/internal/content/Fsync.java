// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.content;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.commons.io.FileSystem;

/** Puts files and their names on disk, so that they outlast a power cut. */
public final class Fsync {
    private Fsync() {}

    public static void file(Path file) throws IOException {
        // Windows syncs only a file that is open for writing; elsewhere chmod may have made it read-only.
        try (FileChannel channel = FileChannel.open(
                file,
                FileSystem.getCurrent() == FileSystem.WINDOWS ? StandardOpenOption.WRITE : StandardOpenOption.READ)) {
            channel.force(true);
        }
    }

    /** False for a folder that cannot be synced: one that may not be read, and any on Windows and some shares. */
    public static boolean folder(Path folder) {
        try (FileChannel channel = FileChannel.open(folder, StandardOpenOption.READ)) {
            channel.force(true);
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
