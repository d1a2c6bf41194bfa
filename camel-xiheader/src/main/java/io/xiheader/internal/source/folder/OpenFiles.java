// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.folder;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Asks Linux which files are being written. It shows the programs of this user, and to root those of all. */
final class OpenFiles {
    private OpenFiles() {}

    /** Their real paths; none on other systems. */
    static Set<Path> forWriting() {
        Set<Path> files = new HashSet<>();
        for (File process : childrenOf(new File("/proc"))) {
            for (File descriptor : childrenOf(new File(process, "fd"))) {
                try {
                    // The link's own permissions tell how its file was opened.
                    if (Files.getPosixFilePermissions(descriptor.toPath(), NOFOLLOW_LINKS)
                            .contains(OWNER_WRITE)) {
                        files.add(Files.readSymbolicLink(descriptor.toPath()));
                    }
                } catch (IOException closedMeanwhile) {
                    // Then it is not being written.
                }
            }
        }
        return files;
    }

    private static List<File> childrenOf(File folder) {
        File[] children = folder.listFiles();
        return children == null ? List.of() : List.of(children);
    }
}
