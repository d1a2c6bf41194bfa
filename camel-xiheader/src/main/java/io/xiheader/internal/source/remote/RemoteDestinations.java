// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.remote;

import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.remote.RemoteConnection;
import io.xiheader.internal.remote.RemoteLock;
import io.xiheader.internal.remote.RemotePaths;
import io.xiheader.internal.source.polling.GrownFiles;
import io.xiheader.internal.source.polling.PollOptions;
import io.xiheader.internal.text.Printable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.component.file.FileConstants;
import org.apache.camel.component.file.GenericFileEndpoint;
import org.apache.camel.support.ExchangeHelper;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Where a claimed file goes in the end. An upload that had stalled may go on after its file was taken, so each file is
 * looked at once more after a while, and is not deleted before that.
 */
final class RemoteDestinations {
    private static final int MAX_WATCHED = 1000;

    private final PollOptions options;
    private final GenericFileEndpoint<?> endpoint;
    private final Deque<Watched> watched = new ArrayDeque<>();

    private record Watched(RemoteEntry entry, String path, XiHeader header, long since) {}

    RemoteDestinations(PollOptions options) {
        this.options = options;
        this.endpoint = options.endpoint();
    }

    void archive(RemoteEntry entry, Exchange exchange) throws IOException {
        RemoteConnection connection = entry.connection();
        String claim = RemotePaths.parent(entry.location());
        String target = endpoint.isDelete()
                ? claim + RemoteListing.DELETED
                : target(entry, endpoint.getMove(), FileConstants.DEFAULT_SUB_FOLDER, exchange);
        if (!endpoint.isDelete() && connection.exists(target)) {
            if (!connection.exists(entry.location())) {
                throw new NoSuchFileException(entry.location()); // another node has archived it
            }
            target = RemotePaths.parent(target) + "/" + RemotePaths.name(claim) + "/" + RemotePaths.name(target);
        }
        connection.makeFolders(RemotePaths.parent(target));
        connection.replace(entry.location(), target);
        watched.add(new Watched(entry, target, XiHeaders.of(exchange.getMessage()), System.nanoTime()));
        connection.deleteIfEmpty(claim);
        if (watched.size() > MAX_WATCHED) {
            lookAgain(connection, watched.remove());
        }
    }

    String setAside(RemoteEntry entry, Exchange exchange) throws IOException {
        String wanted = target(entry, endpoint.getMoveFailed(), PollOptions.FAILED, exchange);
        String kept = keep(entry.connection(), entry.location(), wanted);
        entry.connection().deleteIfEmpty(RemotePaths.parent(entry.location()));
        return kept;
    }

    /** Takes the last look at the files whose time has come. */
    void check(RemoteConnection connection) throws IOException {
        long patience = options.patience().toNanos();
        while (!watched.isEmpty() && System.nanoTime() - watched.element().since() >= patience) {
            lookAgain(connection, watched.remove());
        }
    }

    private void lookAgain(RemoteConnection connection, Watched file) throws IOException {
        RemoteEntry entry = file.entry();
        long taken = entry.stamp().size();
        long size = connection.size(file.path());
        if (size > taken && startsAsTaken(connection, file)) {
            String kept =
                    "the whole file is kept as " + keep(connection, file.path(), entry.inSubfolder(PollOptions.FAILED));
            GrownFiles.report(endpoint.getCamelContext(), entry, file.header(), size, kept);
        } else if (endpoint.isDelete()) {
            connection.delete(file.path());
        }
    }

    /** Somebody may have taken it from the archive, where a later file then got its name. */
    private boolean startsAsTaken(RemoteConnection connection, Watched file) throws IOException {
        if (watched.stream().anyMatch(later -> later.path().equals(file.path()))) {
            return false;
        }
        CRC32 start = new CRC32();
        connection.read(
                file.path(),
                in -> IOUtils.skip(
                        new CheckedInputStream(in, start), file.entry().stamp().size()));
        return start.getValue() == file.entry().checksum().getValue();
    }

    /** Moves a file to this name or a numbered one, and returns that in a form that is fit for the log. */
    private static String keep(RemoteConnection connection, String file, String wanted) throws IOException {
        connection.makeFolders(RemotePaths.parent(wanted));
        String name = wanted;
        RemoteLock lock = RemoteLock.on(connection, wanted, ".");
        try (lock) {
            for (int number = 2; !connection.renameIfFree(file, name); number++) {
                name = wanted + "~" + number;
            }
        }
        return Printable.whole(name);
    }

    private static String target(RemoteEntry entry, @Nullable Expression option, String usual, Exchange exchange) {
        if (option == null) {
            return entry.inSubfolder(usual);
        }
        Exchange copy = ExchangeHelper.createCopy(exchange, true);
        entry.described().bindToExchange(copy);
        return RemotePaths.resolve(entry.connection().root(), option.evaluate(copy, String.class));
    }
}
