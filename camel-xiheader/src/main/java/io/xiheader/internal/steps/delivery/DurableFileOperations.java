// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.delivery;

import io.xiheader.internal.content.Fsync;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import org.apache.camel.Exchange;
import org.apache.camel.component.file.FileEndpoint;
import org.apache.camel.component.file.FileOperations;
import org.apache.camel.component.file.GenericFileExist;
import org.apache.camel.component.file.GenericFileOperationFailedException;

/** Camel's file operations, with two additions: a file appears whole, and is on disk when the call returns. */
final class DurableFileOperations extends FileOperations {
    private final FileEndpoint endpoint;

    DurableFileOperations(FileEndpoint endpoint) {
        super(endpoint);
        this.endpoint = endpoint;
    }

    @Override
    public boolean storeFile(String fileName, Exchange exchange, long size) {
        Path target = Path.of(fileName).toAbsolutePath();
        try {
            boolean appends = endpoint.getFileExist() == GenericFileExist.Append && Files.exists(target);
            if (!appends && isWrittenInPlace(target)) {
                boolean stored = super.storeFile(fileName, exchange, size);
                Fsync.file(target);
                syncName(target);
                return stored;
            }
            // Camel's file consumer, like most, passes over names that start with a dot.
            Path partial = target.resolveSibling("." + UUID.randomUUID() + ".part");
            if (!Files.isDirectory(target.resolveSibling(""))) {
                throw new GenericFileOperationFailedException("There is no folder " + target.getParent());
            }
            try {
                boolean stored = super.storeFile(partial.toString(), exchange, size);
                if (appends) {
                    append(partial, target);
                    return stored;
                }
                Fsync.file(partial);
                Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
                syncName(target);
                return stored;
            } finally {
                Files.deleteIfExists(partial);
            }
        } catch (IOException e) {
            throw new GenericFileOperationFailedException("Cannot store file: " + target, e);
        }
    }

    @Override
    public boolean renameFile(String from, String to) {
        boolean renamed = super.renameFile(from, to);
        try {
            syncName(Path.of(to).toAbsolutePath());
        } catch (IOException e) {
            throw new GenericFileOperationFailedException("Cannot store file: " + to, e);
        }
        return renamed;
    }

    @Override
    public boolean buildDirectory(String directory, boolean absolute) {
        Path folder = Path.of(directory).toAbsolutePath();
        Path existing = folder;
        while (existing != null && !Files.exists(existing)) {
            existing = existing.getParent();
        }
        boolean built = super.buildDirectory(directory, absolute);
        try {
            for (Path made = folder; built && made != null && !made.equals(existing); made = made.getParent()) {
                syncName(made);
            }
        } catch (IOException e) {
            throw new GenericFileOperationFailedException("Cannot make folder: " + folder, e);
        }
        return built;
    }

    /** A part that is left at the end would run into the next attempt's first line, so a failure takes it back. */
    private static void append(Path addition, Path target) throws IOException {
        try (FileChannel in = FileChannel.open(addition);
                FileChannel out = FileChannel.open(target, StandardOpenOption.APPEND)) {
            long before = out.size();
            ByteBuffer buffer = ByteBuffer.allocate((int) Math.min(in.size() + 1, 1 << 20));
            long written = 0;
            try {
                while (in.read(buffer.clear()) >= 0) {
                    for (buffer.flip(); buffer.hasRemaining(); ) {
                        written += out.write(buffer);
                    }
                }
                out.force(true);
            } catch (IOException e) {
                if (out.isOpen() && out.size() == before + written) { // otherwise another writer has gone on behind it
                    out.truncate(before);
                }
                throw e;
            }
        }
    }

    /** Where the URI has its own temporary name, or a rule for a file that exists, Camel applies that. */
    private boolean isWrittenInPlace(Path target) {
        GenericFileExist rule = endpoint.getFileExist();
        boolean overrides = rule == GenericFileExist.Override || rule == GenericFileExist.TryRename;
        return endpoint.getTempFileName() != null || (!overrides && Files.exists(target));
    }

    /** Where the folder cannot be synced, the file is: a journaling file system then commits its new name too. */
    private static void syncName(Path file) throws IOException {
        Path folder = file.getParent();
        if (folder == null || Fsync.folder(folder)) {
            return;
        }
        try {
            Fsync.file(file);
        } catch (FileSystemException cannotBeOpened) {
            // The receiver can see the file, and may have taken it. A failure now would have it delivered again.
        }
    }
}
