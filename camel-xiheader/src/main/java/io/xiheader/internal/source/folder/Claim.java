// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.folder;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.xiheader.header.MessageId;
import io.xiheader.internal.content.Fsync;
import io.xiheader.internal.source.polling.PollOptions;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The folder {@code .claimed/ID}, into which a file is renamed before it is read. Only one node's rename succeeds, the
 * file's old name is free for the next, and the message's id outlasts a crash.
 *
 * <p>Whoever works on a claim locks the file {@code ID.lock} beside it. The system ends that lock with its process, so a
 * claim that can be locked is one to recover.
 */
final class Claim implements Closeable {
    private static final String ID_PATTERN = "????????-????-????-????-????????????".replace("?", "[0-9a-f]");
    /** Closing any channel of a file ends all the locks of this process on it, so a second one is never opened. */
    private static final Set<MessageId> LOCKED_HERE = ConcurrentHashMap.newKeySet();

    private final Path claims;
    private final MessageId id;
    private @Nullable FileChannel lock;

    private Claim(Path claims, MessageId id) {
        this.claims = claims;
        this.id = id;
    }

    /** A claim with a new id, which is not on disk yet. */
    static Claim forFile(Path file) {
        return new Claim(file.resolveSibling(PollOptions.CLAIMED), MessageId.random());
    }

    static List<Claim> allIn(Path claims) throws IOException {
        List<Claim> found = new ArrayList<>();
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(claims, ID_PATTERN)) {
            folders.forEach(folder -> found.add(new Claim(claims, MessageId.parse(FileNames.of(folder)))));
        }
        return found;
    }

    MessageId id() {
        return id;
    }

    Path folder() {
        return claims.resolve(id.normalized());
    }

    /** Where this claim keeps the file. */
    Path resolve(Path origin) {
        return folder().resolve(origin.getFileName());
    }

    /** False if somebody else is working on this claim. */
    boolean tryLock() throws IOException {
        if (!LOCKED_HERE.add(id)) {
            return false;
        }
        try {
            Files.createDirectories(claims);
            FileChannel channel = FileChannel.open(beside(".lock"), CREATE, WRITE);
            if (tryLock(channel)) {
                lock = channel;
            } else {
                channel.close();
            }
            return lock != null;
        } finally {
            if (lock == null) {
                LOCKED_HERE.remove(id);
            }
        }
    }

    boolean isFree() throws IOException {
        try {
            return tryLock();
        } finally {
            close();
        }
    }

    private static boolean tryLock(FileChannel channel) {
        try {
            return channel.tryLock() != null;
        } catch (OverlappingFileLockException heldInAnotherClassLoader) {
            return false;
        } catch (IOException shareWithoutLocks) {
            return true; // at worst two nodes offer the file under one id, which is a repeat
        }
    }

    /** @throws java.nio.file.NoSuchFileException if another node was faster */
    void take(Path origin) throws IOException {
        Files.createDirectory(folder());
        Files.move(origin, resolve(origin), StandardCopyOption.ATOMIC_MOVE);
        // A rename that a power cut undid would give the file a second id.
        Fsync.folder(folder());
        Fsync.folder(claims);
    }

    /** NFS keeps an open file that is deleted under another name, which must not pass for this claim's file. */
    void delete(Path origin) throws IOException {
        Files.delete(Files.move(resolve(origin), beside(".deleted"), StandardCopyOption.ATOMIC_MOVE));
    }

    /** Unlocks the claim, and removes it unless it still has its file. */
    @Override
    public void close() throws IOException {
        FileChannel held = lock;
        if (held == null) {
            return;
        }
        lock = null;
        try (held) {
            Files.deleteIfExists(beside(".deleted"));
            Files.deleteIfExists(folder());
            Files.deleteIfExists(beside(".lock"));
        } catch (DirectoryNotEmptyException unfinished) {
            // A later listing finds it.
        } finally {
            LOCKED_HERE.remove(id);
        }
    }

    private Path beside(String suffix) {
        return claims.resolve(id.normalized() + suffix);
    }
}
