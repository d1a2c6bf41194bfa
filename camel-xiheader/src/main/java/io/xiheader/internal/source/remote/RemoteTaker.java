// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.remote;

import io.xiheader.component.exchange.XiException;
import io.xiheader.header.MessageId;
import io.xiheader.internal.remote.RemoteConnection;
import io.xiheader.internal.remote.RemotePaths;
import io.xiheader.internal.remote.RemoteServer;
import io.xiheader.internal.remote.RemoteUri;
import io.xiheader.internal.source.polling.FileSource;
import io.xiheader.internal.source.polling.FileTaker;
import io.xiheader.internal.source.polling.Looks;
import io.xiheader.internal.source.polling.PollOptions;
import io.xiheader.internal.support.ErrorTexts;
import io.xiheader.routing.Sender;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.component.file.GenericFile;
import org.apache.camel.component.file.remote.RemoteFileEndpoint;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes the files of a folder on an SFTP or FTP server. */
public final class RemoteTaker extends FileTaker<Object, RemoteEntry> {
    private static final Logger LOG = LoggerFactory.getLogger(RemoteTaker.class);
    private static final Duration USUAL_DELAY = Duration.ofSeconds(5);

    private final RemoteServer server;
    private final RemoteDestinations destinations;
    private final Looks<String> looks = new Looks<>(System::nanoTime);
    private @Nullable RemoteConnection connection;
    private @Nullable RemoteListing listing;
    private String problem = "";

    /** The file that the last connection broke off with. */
    private String interrupted = "";

    private RemoteTaker(RemoteServer server, PollOptions options) {
        super(options);
        this.server = server;
        this.destinations = new RemoteDestinations(options);
    }

    /** The source with the options of an endpoint of camel-ftp. */
    @SuppressWarnings("unchecked") // the type is that of a listing's entries, which the taker makes itself
    public static Endpoint sourceLike(Endpoint endpoint, RemoteUri uri, Sender sender, Predicate<Throwable> mayPass) {
        RemoteFileEndpoint<Object> plain = (RemoteFileEndpoint<Object>) endpoint;
        RemoteServer server = new RemoteServer(plain, uri);
        return new FileSource<>(
                plain, () -> new RemoteTaker(server, new PollOptions(plain, sender, mayPass)), USUAL_DELAY);
    }

    @Override
    protected void start() {
        server.start();
    }

    @Override
    protected void stop() {
        server.stop();
    }

    @Override
    protected int poll(Predicate<GenericFile<Object>> filter, Callable<Integer> batch) throws Exception {
        try {
            RemoteConnection open = server.connect();
            try {
                connection = open;
                destinations.check(open);
                listing = new RemoteListing(server, open, options, looks, filter);
                listing.walk();
                report("");
                select(listing.entries(), listing.problems());
                return batch.call();
            } finally {
                server.release(open);
            }
        } catch (IOException | XiException e) {
            report(ErrorTexts.of(e));
            throw e; // for the consumer's health check and its back-off
        }
    }

    /** Once, and not at each poll. */
    private void report(String now) {
        if (now.isEmpty() && !problem.isEmpty()) {
            LOG.info("The source {} is polled again", server);
        } else if (!now.equals(problem) && isRunning()) {
            LOG.warn("The source {} cannot be polled: {}", server, now);
        }
        problem = now;
    }

    @Override
    protected boolean isReady() {
        return isConnected() && isRunning();
    }

    private boolean isConnected() {
        return connection != null && connection.isOpen();
    }

    @Override
    protected boolean take(RemoteEntry found, Exchange exchange) throws Exception {
        if (found.claimId() != null) {
            return takeClaimed(found, exchange);
        }
        if (options.endpoint().isNoop()) {
            return takeInPlace(found, exchange);
        }
        RemoteEntry entry = found.in(MessageId.random());
        return claim(entry) && takeClaimed(entry, exchange);
    }

    private boolean claim(RemoteEntry entry) throws IOException {
        String claim = RemotePaths.parent(entry.location());
        boolean ours = true;
        try {
            entry.connection().makeFolders(claim);
            entry.connection().rename(entry.origin(), entry.location());
            looks.renamed(entry.origin(), entry.location());
        } catch (FileSystemException e) {
            entry.connection().deleteIfEmpty(claim);
            if (entry.connection().exists(entry.origin())) {
                throw new IOException(
                        "The server does not let it be moved to " + PollOptions.CLAIMED
                                + ". Have that allowed, or read files in place with noop=true",
                        e);
            }
            ours = false;
        }
        Objects.requireNonNull(listing).left(entry.origin());
        return ours;
    }

    @Override
    protected void archive(RemoteEntry entry, Exchange exchange) throws IOException {
        try {
            destinations.archive(entry, exchange);
        } catch (FileSystemException e) {
            throw entry.isStillThere()
                    ? new IOException("Its message is accepted, but the file stays in " + PollOptions.CLAIMED, e)
                    : new NoSuchFileException(entry.location());
        }
    }

    @Override
    protected String setAside(RemoteEntry entry, Exchange exchange) throws IOException {
        return destinations.setAside(entry, exchange);
    }

    @Override
    protected void gone(RemoteEntry entry) throws IOException {
        Objects.requireNonNull(listing).left(entry.location());
    }

    /** A lost connection does not cost a file its turn, unless that file loses the next one too. */
    @Override
    protected boolean rests(RemoteEntry entry) {
        if (isConnected() || entry.origin().equals(interrupted)) {
            interrupted = "";
            return true;
        }
        interrupted = entry.origin();
        return false;
    }
}
