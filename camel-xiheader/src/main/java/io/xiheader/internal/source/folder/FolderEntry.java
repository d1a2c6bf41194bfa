// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.folder;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.camel.component.file.GenericFile;
import org.jspecify.annotations.Nullable;

/**
 * A file that a listing found.
 *
 * @param origin where its writer put it
 * @param claim what holds it now; null while it is at its origin
 * @param described the file at its origin, as Camel's filters, expressions and headers see it
 */
record FolderEntry(Path origin, @Nullable Claim claim, Looks<Path>.Look look, GenericFile<File> described) {
    FolderEntry in(Claim holder) {
        return new FolderEntry(origin, holder, look, described);
    }

    Path location() {
        return claim == null ? origin : claim.resolve(origin);
    }

    Path content() throws IOException {
        return contentOf(location(), origin);
    }

    /** A relative link still means what it meant at its origin. */
    static Path contentOf(Path location, Path origin) throws IOException {
        return Files.isSymbolicLink(location) ? origin.resolveSibling(Files.readSymbolicLink(location)) : location;
    }

    String name() {
        return FileNames.of(origin);
    }

    Stamp stamp() {
        return look.stamp;
    }

    boolean isUnchanged() throws IOException {
        return Stamp.of(content()).equals(stamp());
    }

    boolean breaksOff() {
        return Boolean.TRUE.equals(look.breaksOff);
    }

    @Override
    public String toString() {
        return FileNames.printable(origin);
    }
}
