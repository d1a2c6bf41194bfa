// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.remote;

import io.xiheader.header.MessageId;
import io.xiheader.internal.remote.RemoteConnection;
import io.xiheader.internal.remote.RemotePaths;
import io.xiheader.internal.remote.RemoteServer;
import io.xiheader.internal.remote.RemoteStat;
import io.xiheader.internal.source.polling.DoneFiles;
import io.xiheader.internal.source.polling.Looks;
import io.xiheader.internal.source.polling.PollOptions;
import io.xiheader.internal.source.polling.Stamp;
import io.xiheader.internal.text.Printable;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import org.apache.camel.component.file.GenericFile;
import org.apache.camel.component.file.GenericFileEndpoint;
import org.apache.camel.component.file.remote.RemoteFile;
import org.jspecify.annotations.Nullable;

/**
 * One walk through a server's folder: the files that the options select, claimed ones among them. A server has no locks,
 * so any node may take any claim. If two do, the store knows the second offer as a repeat.
 */
final class RemoteListing {
    /** Ends the name of a file in {@code .claimed} that is taken, and waits to be deleted. */
    static final String DELETED = ".deleted";

    private static final Pattern ID = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

    private final RemoteServer server;
    private final RemoteConnection connection;
    private final PollOptions options;
    private final GenericFileEndpoint<?> endpoint;
    private final Looks<String> looks;
    private final Predicate<GenericFile<Object>> filter;
    private final List<RemoteEntry> entries = new ArrayList<>();
    private final Set<String> problems = new HashSet<>();
    private final DoneFiles<String> doneFiles = new DoneFiles<>();

    RemoteListing(
            RemoteServer server,
            RemoteConnection connection,
            PollOptions options,
            Looks<String> looks,
            Predicate<GenericFile<Object>> filter) {
        this.server = server;
        this.connection = connection;
        this.options = options;
        this.endpoint = options.endpoint();
        this.looks = looks;
        this.filter = filter;
    }

    void walk() throws IOException {
        looks.startListing();
        try {
            walk(connection.root(), 1);
        } finally {
            looks.endListing();
        }
    }

    List<RemoteEntry> entries() {
        return entries;
    }

    /** What was passed over, and why. */
    Set<String> problems() {
        return problems;
    }

    /** Notes that a file has left the folder. A done file goes with the last of the files that it stands for. */
    void left(String origin) throws IOException {
        Optional<String> doneFile = doneFiles.left(origin);
        if (doneFile.isPresent()) {
            connection.delete(doneFile.get());
        }
    }

    private void walk(String folder, int depth) throws IOException {
        List<RemoteStat> children = connection.list(folder);
        Set<String> names = children.stream().map(RemoteStat::name).collect(Collectors.toSet());
        // Many an FTP server leaves names that start with a dot out of its listings.
        addClaims(folder, depth);
        for (RemoteStat child : children) {
            String path = RemotePaths.resolve(folder, child.name());
            GenericFile<Object> file = describe(path, child);
            if (child.name().equals(PollOptions.CLAIMED)
                    || child.name().equals(PollOptions.FAILED)
                    || !filter.test(file)) {
                continue;
            }
            if (child.type() == RemoteStat.Type.FOLDER) {
                descend(path, depth);
            } else if (child.type() == RemoteStat.Type.OTHER) {
                passOver(path, "It is no regular file");
            } else if (depth >= endpoint.getMinDepth() && !options.remembers(file) && isDone(path, names)) {
                add(path, null, path, child, file);
            }
        }
    }

    private void descend(String folder, int depth) throws IOException {
        try {
            if (endpoint.isRecursive() && depth < endpoint.getMaxDepth()) {
                walk(folder, depth + 1);
            }
        } catch (FileSystemException e) {
            passOver(folder, String.valueOf(e.getReason()));
        }
    }

    private boolean isDone(String path, Set<String> siblings) {
        if (endpoint.getDoneFileName() == null) {
            return true;
        }
        String doneFile = RemotePaths.doneFile(path, endpoint.getDoneFileName());
        boolean done = siblings.contains(RemotePaths.name(doneFile));
        if (done) {
            doneFiles.add(path, doneFile);
        }
        return done;
    }

    private void addClaims(String folder, int depth) throws IOException {
        String claims = RemotePaths.resolve(folder, PollOptions.CLAIMED);
        for (RemoteStat claim : listIfThere(claims)) {
            String path = claims + "/" + claim.name();
            if (claim.name().endsWith(DELETED) && isAbandoned(path, claim)) {
                connection.delete(path);
            } else if (ID.matcher(claim.name()).matches()) {
                List<RemoteStat> files = listIfThere(path);
                if (files.isEmpty() && isAbandoned(path, claim)) {
                    connection.deleteIfEmpty(path);
                }
                for (RemoteStat held : files) {
                    String origin = RemotePaths.resolve(folder, held.name());
                    String location = path + "/" + held.name();
                    GenericFile<Object> file = describe(origin, held);
                    // Several sources may share a folder, each with its own filter.
                    if (held.type() == RemoteStat.Type.FILE && depth >= endpoint.getMinDepth() && filter.test(file)) {
                        add(origin, MessageId.parse(claim.name()), location, held, file);
                    } else if (isAbandoned(location, held)) {
                        passOver(location, "It was claimed by a source with other options");
                    }
                }
            }
        }
    }

    private List<RemoteStat> listIfThere(String folder) throws IOException {
        try {
            return connection.list(folder);
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (FileSystemException e) {
            if (!endpoint.isNoop()) {
                passOver(folder, String.valueOf(e.getReason()));
            }
            return List.of();
        }
    }

    /** Whether a node that is running would have finished with it. */
    private boolean isAbandoned(String path, RemoteStat stat) {
        return looks.see(path, stampOf(stat)).isUnchangedFor(options.patience().multipliedBy(3));
    }

    private void add(
            String origin, @Nullable MessageId claim, String location, RemoteStat stat, GenericFile<Object> file) {
        entries.add(new RemoteEntry(
                server, connection, origin, claim, looks.see(location, stampOf(stat)), file, new CRC32()));
    }

    private static Stamp stampOf(RemoteStat stat) {
        return new Stamp(stat.size(), FileTime.fromMillis(stat.modified()));
    }

    private GenericFile<Object> describe(String path, RemoteStat stat) {
        // Camel takes a backslash for a separator, with which a name could lead out of its folder.
        String relative = path.substring(connection.root().length())
                .replaceFirst("^/", "")
                .replace('\\', '_');
        RemoteFile<Object> file = new RemoteFile<>();
        file.setFile(stat);
        file.setHostname(server.host());
        file.setEndpointPath(connection.root());
        file.setAbsolute(true);
        file.setAbsoluteFilePath(RemotePaths.resolve(connection.root(), relative));
        file.setRelativeFilePath(relative);
        file.setFileName(relative);
        file.setFileNameOnly(RemotePaths.name(relative));
        file.setDirectory(stat.type() == RemoteStat.Type.FOLDER);
        file.setFileLength(stat.size());
        file.setLastModified(stat.modified());
        return file;
    }

    private void passOver(String path, String reason) {
        problems.add(Printable.whole(server + path + " is passed over: " + reason));
    }
}
