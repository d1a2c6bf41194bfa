// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.remote;

import io.xiheader.header.MessageId;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Keeps other nodes from a file on a server, which has no locks of its own. Whoever wants the file makes an entry in a
 * folder beside it, and has the lock if that folder then lists no other entry. Entries are folders too, since a server may
 * process each file that is uploaded.
 *
 * <p>Another process's entry counts as abandoned once the file has not changed for twice the time after which a
 * connection is given up.
 */
public final class RemoteLock implements Closeable {
    private static final String PROCESS = UUID.randomUUID().toString().substring(24);
    private static final Set<String> HELD_HERE = ConcurrentHashMap.newKeySet();
    private static final String NOTE = "~";
    private static final int MAX_REFUSALS = 10;

    private final RemoteConnection connection;
    private final String file;
    private final String folder;
    private final String owner = PROCESS + UUID.randomUUID().toString().substring(24);
    private final List<String> abandoned = new ArrayList<>();

    private RemoteLock(RemoteConnection connection, String file, String prefix) {
        this.connection = connection;
        this.file = file;
        this.folder = RemotePaths.resolve(
                RemotePaths.parent(file),
                prefix + MessageId.derivedFrom("lock", RemotePaths.name(file)).normalized() + ".lock");
    }

    /** Waits for the lock. The prefix is how a temporary name begins on this server. */
    public static RemoteLock on(RemoteConnection connection, String file, String prefix) throws IOException {
        RemoteLock lock = new RemoteLock(connection, file, prefix);
        HELD_HERE.add(lock.owner);
        try {
            lock.acquire();
            return lock;
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    /** Whether the login may make, list and remove a folder of this name, as it must for a lock. */
    public static boolean isPossible(RemoteConnection connection, String trial) throws IOException {
        try {
            connection.makeFolders(trial);
            try {
                connection.list(trial);
            } finally {
                if (connection.isOpen()) {
                    connection.deleteIfEmpty(trial);
                }
            }
            return !connection.isFolder(trial);
        } catch (FileSystemException e) {
            return false;
        }
    }

    private void acquire() throws IOException {
        Map<String, Long> firstSeen = new HashMap<>();
        long size = 0;
        for (int refusals = 0; ; pause()) {
            try {
                connection.makeFolders(entry(owner));
            } catch (FileSystemException e) {
                // The last holder may just have removed the folder.
                if (++refusals == MAX_REFUSALS) {
                    throw e;
                }
                continue;
            }
            refusals = 0;
            List<String> others = connection.list(folder).stream()
                    .map(RemoteStat::name)
                    .filter(name -> !name.equals(owner))
                    .toList();
            long now = System.nanoTime();
            others.forEach(name -> firstSeen.putIfAbsent(name, now));
            if (others.stream().allMatch(name -> isAbandoned(name, now - firstSeen.getOrDefault(name, now)))) {
                abandoned.addAll(others);
                // A holder that was only slow can tell from this that it has lost the lock.
                for (String name : others) {
                    if (!name.contains(NOTE)) {
                        connection.deleteIfEmpty(entry(name));
                    }
                }
                return;
            }
            connection.deleteIfEmpty(entry(owner));
            long earlier = size;
            size = connection.size(file);
            if (size != earlier) {
                firstSeen.clear();
            }
        }
    }

    private boolean isAbandoned(String name, long unchangedNanos) {
        return name.startsWith(PROCESS)
                ? !HELD_HERE.contains(name.split(NOTE, 2)[0])
                : unchangedNanos >= 2 * connection.limit().toNanos();
    }

    private static void pause() throws InterruptedIOException {
        try {
            Thread.sleep(ThreadLocalRandom.current().nextInt(20, 500));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The wait for a lock was cancelled");
        }
    }

    /** What earlier holders noted, and did not get to clear. */
    public List<String> notes() {
        return abandoned.stream()
                .filter(name -> name.contains(NOTE))
                .map(name -> name.split(NOTE, 2)[1])
                .toList();
    }

    /** Leaves a text that is fit for a file's name to the next holder, unless it is cleared. */
    public void note(String text) throws IOException {
        connection.makeFolders(entry(owner + NOTE + text));
        abandoned.add(owner + NOTE + text);
    }

    /** Removes all notes. It fails if another node has taken the lock over meanwhile. */
    public void clearNotes() throws IOException {
        requireHeld();
        for (String name : abandoned) {
            connection.deleteIfEmpty(entry(name));
        }
        abandoned.clear();
    }

    public void requireHeld() throws IOException {
        if (!connection.isFolder(entry(owner))) {
            throw new FileSystemException(file, null, "Another node has taken its lock over");
        }
    }

    /** A name for a temporary file that each holder finds again. */
    public String spareName() {
        return folder + ".part";
    }

    private String entry(String name) {
        return folder + "/" + name;
    }

    @Override
    public void close() {
        try {
            connection.deleteIfEmpty(entry(owner));
            connection.deleteIfEmpty(folder);
        } catch (IOException e) {
            // The entry is abandoned. That says nothing about what was done under the lock.
        } finally {
            HELD_HERE.remove(owner);
        }
    }
}
