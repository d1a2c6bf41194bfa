// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.folder;

import io.xiheader.internal.source.polling.DoneFiles;
import io.xiheader.internal.source.polling.Looks;
import io.xiheader.internal.source.polling.PollOptions;
import io.xiheader.internal.source.polling.Stamp;
import io.xiheader.internal.text.Printable;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.camel.component.file.FileConsumer;
import org.apache.camel.component.file.GenericFile;
import org.jspecify.annotations.Nullable;

/**
 * One walk through a source's folder: the files that its options select, claimed ones among them. Camel's own walk uses
 * {@link File}, which cannot reach every name.
 */
final class Listing {
    private final FolderEndpoint endpoint;
    private final Looks<Path> looks;
    private final Predicate<GenericFile<File>> filter;
    private final List<FolderEntry> entries = new ArrayList<>();
    private final Set<String> problems = new HashSet<>();
    private final DoneFiles<Path> doneFiles = new DoneFiles<>();
    private @Nullable Set<Path> beingWritten;

    Listing(FolderEndpoint endpoint, Looks<Path> looks, Predicate<GenericFile<File>> filter) {
        this.endpoint = endpoint;
        this.looks = looks;
        this.filter = filter;
    }

    void walk() {
        looks.startListing();
        walk(endpoint.getFile().toPath(), new File(endpoint.getConfiguration().getDirectory()), 1);
        looks.endListing();
    }

    List<FolderEntry> entries() {
        return entries;
    }

    /** What was passed over, and why. */
    Set<String> problems() {
        return problems;
    }

    /** The system is asked once for all files. */
    boolean hasWriter(FolderEntry entry) {
        if (beingWritten == null) {
            beingWritten = OpenFiles.forWriting();
        }
        try {
            if (!beingWritten.contains(entry.content().toRealPath())) {
                return false;
            }
        } catch (IOException gone) {
            return false;
        }
        problems.add(entry + " waits until its writer closes it; with readLock=none it would not");
        return true;
    }

    /** Notes that a file has left the folder. A done file goes with the last of the files that it stands for. */
    void left(Path origin) throws IOException {
        Optional<Path> doneFile = doneFiles.left(origin);
        if (doneFile.isPresent()) {
            Files.deleteIfExists(doneFile.get());
        }
    }

    private void walk(Path folder, File described, int depth) {
        List<Path> children = childrenOf(folder);
        Map<String, Path> byName = new HashMap<>();
        if (endpoint.getDoneFileName() != null) {
            children.forEach(child -> byName.put(FileNames.forCamel(child), child));
        }
        for (Path child : children) {
            String name = FileNames.forCamel(child);
            try {
                if (!name.equals(PollOptions.CLAIMED) && !name.equals(PollOptions.FAILED)) {
                    visit(child, new File(described, name), depth, byName);
                }
            } catch (IOException e) {
                passOver(child, e);
            }
        }
        // Last, so that a file that another node claims meanwhile is seen in one place or the other.
        Path claims = folder.resolve(PollOptions.CLAIMED);
        try {
            addClaims(claims, described, depth);
        } catch (IOException e) {
            passOver(claims, e);
        }
    }

    private void visit(Path child, File described, int depth, Map<String, Path> siblings) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(child, BasicFileAttributes.class);
        GenericFile<File> file = describe(described, attributes);
        if (attributes.isDirectory()) {
            if (endpoint.isRecursive() && depth < endpoint.getMaxDepth() && filter.test(file)) {
                checkLink(child, child);
                walk(child, described, depth + 1);
            }
            return;
        }
        if (depth < endpoint.getMinDepth()
                || !filter.test(file)
                || endpoint.options().remembers(file)) {
            return;
        }
        checkFile(child, child, attributes);
        if (endpoint.getDoneFileName() != null) {
            Path doneFile = siblings.get(endpoint.doneFileOf(file));
            if (doneFile == null) {
                return;
            }
            doneFiles.add(child, doneFile);
        }
        add(child, null, attributes, file);
    }

    private void addClaims(Path claims, File described, int depth) throws IOException {
        for (Claim claim : Claim.allIn(claims)) {
            List<Path> files = childrenOf(claim.folder());
            for (Path location : files) {
                Path origin = claims.resolveSibling(location.getFileName());
                try {
                    BasicFileAttributes attributes =
                            Files.readAttributes(FolderEntry.contentOf(location, origin), BasicFileAttributes.class);
                    GenericFile<File> file = describe(new File(described, FileNames.forCamel(origin)), attributes);
                    // Several sources may share a folder, each with its own filter.
                    if (depth >= endpoint.getMinDepth() && filter.test(file)) {
                        checkFile(location, origin, attributes);
                        add(origin, claim, attributes, file);
                    } else if (isAbandoned(claim, location)) {
                        throw new IOException("It was claimed by a source with other options");
                    }
                } catch (IOException e) {
                    passOver(location, e);
                }
            }
            if (files.isEmpty() && claim.tryLock()) {
                claim.close(); // removes what a crash left
            }
        }
    }

    private void checkFile(Path location, Path origin, BasicFileAttributes attributes) throws IOException {
        checkLink(location, origin);
        if (!attributes.isRegularFile()) {
            throw new IOException("It is no regular file");
        }
    }

    /** Whoever may write into the folder must not have us send out, or move, what lies elsewhere. */
    private void checkLink(Path location, Path origin) throws IOException {
        if (endpoint.isJailStartingDirectory()
                && Files.isSymbolicLink(location)
                && !FolderEntry.contentOf(location, origin)
                        .toRealPath()
                        .startsWith(endpoint.getFile().toPath().toRealPath())) {
            throw new IOException("The link leads out of the source's folder; jailStartingDirectory=false allows that");
        }
    }

    private boolean isAbandoned(Claim claim, Path location) throws IOException {
        return looks.see(location, Stamp.of(location))
                        .isUnchangedFor(endpoint.options().patience())
                && claim.isFree();
    }

    private void add(Path origin, @Nullable Claim claim, BasicFileAttributes attributes, GenericFile<File> file) {
        Path location = claim == null ? origin : claim.resolve(origin);
        entries.add(new FolderEntry(origin, claim, looks.see(location, Stamp.of(attributes)), file));
    }

    private GenericFile<File> describe(File name, BasicFileAttributes attributes) {
        GenericFile<File> file = FileConsumer.asGenericFile(
                endpoint.getConfiguration().getDirectory(), name, endpoint.getCharset(), false);
        file.setDirectory(attributes.isDirectory());
        file.setFileLength(attributes.size());
        file.setLastModified(attributes.lastModifiedTime().toMillis());
        return file;
    }

    private List<Path> childrenOf(Path folder) {
        List<Path> children = new ArrayList<>();
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
            stream.forEach(children::add);
        } catch (IOException | DirectoryIteratorException e) {
            passOver(folder, e);
        }
        return children;
    }

    private void passOver(Path path, Exception cause) {
        if (!(cause instanceof NoSuchFileException) || Files.isSymbolicLink(path)) {
            problems.add(FileNames.printable(path) + " is passed over: " + Printable.whole(cause.toString()));
        }
    }
}
