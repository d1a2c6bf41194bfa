// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.delivery;

import io.xiheader.content.Content;
import io.xiheader.header.MessageId;
import io.xiheader.internal.content.Fsync;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import org.apache.camel.Exchange;
import org.apache.camel.component.file.FileEndpoint;
import org.apache.camel.component.file.FileOperations;
import org.apache.camel.component.file.GenericFileExist;
import org.apache.camel.component.file.GenericFileOperationFailedException;
import org.jspecify.annotations.Nullable;

/** Camel's file operations, with two additions: a file appears whole, and is on disk when the call returns. */
final class DurableFileOperations extends FileOperations {
    /** The exchange property that names a file which must not be replaced, should another node have just written it. */
    static final String EXCLUSIVE = "CamelXiExclusiveFile";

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
            if (!appends && endpoint.getFileExist() == GenericFileExist.Append) {
                Files.deleteIfExists(noteFileOf(target)); // it speaks of a file that is gone
            }
            if (!appends && isWrittenInPlace(target)) {
                boolean stored = super.storeFile(fileName, exchange, size);
                Fsync.file(target);
                syncName(target);
                return stored;
            }
            Path partial = target.resolveSibling(FileNaming.temporary(exchange));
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
                if (fileName.equals(exchange.getProperty(EXCLUSIVE))) {
                    moveExclusively(partial, target);
                } else {
                    Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
                }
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

    /** A rename replaces a file, but a link never does. The caller deletes the old name. */
    private static void moveExclusively(Path file, Path target) throws IOException {
        try {
            Files.createLink(target, file);
        } catch (FileSystemException | UnsupportedOperationException takenOrNoLinks) {
            Files.move(file, target); // looks first, and fails if the name is taken
        }
    }

    /** A part that is left at the end would run into the next line, so a failure or the next append takes it back. */
    private static void append(Path addition, Path target) throws IOException {
        Path noteFile = noteFileOf(target);
        Object opened = keyOf(target);
        try (FileChannel in = FileChannel.open(addition);
                FileChannel out = FileChannel.open(target, StandardOpenOption.APPEND);
                // Closing any channel of the file ends its lock, so this one stays open as long.
                InputStream file = Files.isReadable(target) ? Files.newInputStream(target) : null) {
            lock(out);
            AppendNote left = Files.exists(noteFile)
                    ? AppendNote.parse(Files.readString(noteFile)).orElse(null)
                    : null;
            if (left != null && left.brokeOffAt(out.size()) && file != null && left.fits(file)) {
                out.truncate(left.offset());
            }
            long before = out.size();
            Files.writeString(
                    noteFile, AppendNote.of(before, "", Content.of(addition)).toString());
            Fsync.file(noteFile);
            requireNotTaken(target, opened);
            ByteBuffer buffer = ByteBuffer.allocate((int) Math.min(in.size() + 1, 1 << 20));
            long written = 0;
            try {
                while (in.read(buffer.clear()) >= 0) {
                    for (buffer.flip(); buffer.hasRemaining(); ) {
                        written += out.write(buffer);
                    }
                }
                requireNotTaken(target, opened);
                out.force(true);
            } catch (NoSuchFileException taken) {
                throw taken; // cutting it back could tear the line that its reader is at
            } catch (IOException e) {
                if (out.isOpen() && out.size() == before + written) { // otherwise another writer has gone on behind it
                    out.truncate(before);
                    Files.delete(noteFile);
                }
                throw e;
            }
            Files.deleteIfExists(noteFile);
        }
    }

    private static Path noteFileOf(Path target) {
        MessageId name = MessageId.derivedFrom("append", String.valueOf(target.getFileName()));
        return target.resolveSibling("." + name.normalized() + ".append");
    }

    /** A reader may move or delete the file while it is open here, and would never see what is written after that. */
    private static void requireNotTaken(Path target, @Nullable Object opened) throws IOException {
        if (!Files.exists(target) || !Objects.equals(keyOf(target), opened)) {
            throw new NoSuchFileException(target.toString(), null, "Its reader has taken it during the append");
        }
    }

    private static @Nullable Object keyOf(Path file) throws IOException {
        return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
    }

    /** Against other nodes. The system ends the lock with the channel or the process. */
    private static void lock(FileChannel file) {
        try {
            file.lock();
        } catch (IOException shareWithoutLocks) {
            // Then only one node may append to the file.
        }
    }

    /** Where the URI has its own temporary name, or a rule for a file that exists, Camel applies that. */
    private boolean isWrittenInPlace(Path target) {
        return endpoint.getTempFileName() != null || (!overrides(endpoint) && Files.exists(target));
    }

    static boolean overrides(FileEndpoint endpoint) {
        GenericFileExist rule = endpoint.getFileExist();
        return rule == GenericFileExist.Override || rule == GenericFileExist.TryRename;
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
