// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.content;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Names this process's files in {@code java.io.tmpdir}, and removes those of killed processes. The names of a process's
 * files begin alike, and it holds a lock on one of them while it lives. A process id would not do: containers can share
 * the folder.
 */
public final class TempFiles {
    private static final Logger LOG = LoggerFactory.getLogger(TempFiles.class);
    private static final String LOCK = "lock";
    private static final String PROCESS = "xiheader-" + ProcessHandle.current().pid() + "-"
            + ManagementFactory.getRuntimeMXBean().getStartTime() + "-";
    /** Each class loader in the process has its own. */
    private static final String PREFIX = PROCESS + Long.toHexString(new SecureRandom().nextLong()) + "-";

    /** Never closed: the lock ends with the process. */
    private static @Nullable FileChannel lock;

    private TempFiles() {}

    public static Path folder() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }

    /** How the name of a temporary file or folder must begin, so that it is removed if this process is killed. */
    public static synchronized String prefix() {
        if (lock == null) {
            try {
                Path file = Files.createFile(Files.createDirectories(folder()).resolve(PREFIX + LOCK));
                file.toFile().deleteOnExit();
                lock = FileChannel.open(file, StandardOpenOption.WRITE);
                lock.lock();
            } catch (IOException e) {
                LOG.debug("If this process is killed, its temporary files will stay", e);
            }
            removeLeftovers();
        }
        return PREFIX;
    }

    /** Removes the files of processes that have ended. What cannot be removed, as another user's, stays. */
    public static synchronized void removeLeftovers() {
        try (DirectoryStream<Path> locks = Files.newDirectoryStream(folder(), "xiheader-*-*-*-" + LOCK)) {
            for (Path file : locks) {
                // On POSIX, closing any channel to a file releases all the locks that the process has on it.
                if (!file.getFileName().toString().startsWith(PROCESS)
                        && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                    removeIfUnlocked(file);
                }
            }
        } catch (IOException | DirectoryIteratorException e) {
            LOG.debug("Cannot look for temporary files that were left behind", e);
        }
    }

    private static void removeIfUnlocked(Path lockFile) {
        String name = lockFile.getFileName().toString();
        String prefix = name.substring(0, name.length() - LOCK.length());
        try (FileChannel channel = FileChannel.open(lockFile, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS)) {
            if (channel.tryLock() == null) {
                return;
            }
            try (DirectoryStream<Path> files = Files.newDirectoryStream(
                    folder(), file -> file.getFileName().toString().startsWith(prefix) && !file.equals(lockFile))) {
                for (Path file : files) {
                    PathUtils.delete(file);
                }
            }
            Files.delete(lockFile);
        } catch (IOException | DirectoryIteratorException | OverlappingFileLockException e) {
            LOG.debug("Cannot remove the temporary files {}*", prefix, e);
        }
    }

    /** Makes a folder that only its owner can enter. One that exists stays as it is. */
    public static void createPrivateDirectory(Path directory) throws IOException {
        if (!Files.isDirectory(directory)) {
            Files.createDirectories(directory);
            if (directory.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwx------"));
            }
        }
    }
}
