// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.folder;

import io.xiheader.header.MessageId;
import io.xiheader.internal.source.polling.Looks;
import io.xiheader.internal.source.polling.PolledFile;
import io.xiheader.internal.source.polling.Stamp;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.camel.component.file.GenericFile;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/**
 * A file that a listing found.
 *
 * @param origin where its writer put it
 * @param claim what holds it now; null while it is at its origin
 * @param described the file at its origin, as Camel's filters, expressions and headers see it
 */
record FolderEntry(
        Path origin,
        @Nullable Claim claim,
        @Override Looks<Path>.Look look,
        @Override GenericFile<File> described) implements PolledFile {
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

    @Override
    public String name() {
        return FileNames.of(origin);
    }

    @Override
    public String folder() {
        return String.valueOf(origin.toAbsolutePath().normalize().getParent());
    }

    @Override
    public String place() {
        return origin.toAbsolutePath().normalize().toString();
    }

    @Override
    public @Nullable MessageId claimId() {
        return claim == null ? null : claim.id();
    }

    @Override
    public <R> R read(IOFunction<InputStream, R> reader) throws IOException {
        try (InputStream in = Files.newInputStream(content())) {
            return reader.apply(in);
        }
    }

    @Override
    public boolean isUnchanged() throws IOException {
        return Stamp.of(content()).equals(stamp());
    }

    @Override
    public boolean isStillThere() {
        return Files.exists(location());
    }

    @Override
    public String toString() {
        return FileNames.printable(origin);
    }
}
