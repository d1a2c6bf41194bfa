// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.remote;

import io.xiheader.component.exchange.XiException;
import io.xiheader.header.MessageId;
import io.xiheader.internal.remote.RemoteConnection;
import io.xiheader.internal.remote.RemotePaths;
import io.xiheader.internal.remote.RemoteServer;
import io.xiheader.internal.source.polling.FileTaker;
import io.xiheader.internal.source.polling.Looks;
import io.xiheader.internal.source.polling.PollOptions;
import io.xiheader.internal.support.ErrorTexts;
import io.xiheader.internal.support.Periodic;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.apache.camel.component.file.GenericFile;
import org.apache.camel.component.file.GenericFileConsumer;
import org.apache.camel.component.file.GenericFileEndpoint;
import org.apache.camel.component.file.strategy.GenericFileNoOpProcessStrategy;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Polls a server's folder. Camel's consumer supplies the schedule, the filters and the order. */
final class RemoteConsumer extends GenericFileConsumer<Object> {
    private static final Logger LOG = LoggerFactory.getLogger(RemoteConsumer.class);

    private final Periodic polling = new Periodic("Polling a file server", super::run);
    private final RemoteServer server;
    private final PollOptions options;
    private final RemoteDestinations destinations;
    private final Looks<String> looks = new Looks<>(System::nanoTime);
    private final Set<GenericFile<?>> recovered = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Taker taker;
    private @Nullable RemoteConnection connection;
    private @Nullable RemoteListing listing;
    private String problem = "";

    RemoteConsumer(
            GenericFileEndpoint<Object> endpoint, Processor processor, RemoteServer server, PollOptions options) {
        super(endpoint, processor, null, new GenericFileNoOpProcessStrategy<>());
        this.server = server;
        this.options = options;
        this.destinations = new RemoteDestinations(options);
        this.taker = new Taker(options);
    }

    /** Camel lets an Error, such as a lack of memory, end the polling for good. */
    @Override
    public void run() {
        polling.run();
    }

    @Override
    protected int poll() throws Exception {
        try {
            RemoteConnection open = server.connect();
            try {
                connection = open;
                destinations.check(open);
                RemoteListing fresh = new RemoteListing(server, open, options, looks, this::isSelected);
                fresh.walk();
                listing = fresh;
                report("");
                return super.poll();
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
        } else if (!now.equals(problem) && isRunAllowed()) {
            LOG.warn("The source {} cannot be polled: {}", server, now);
        }
        problem = now;
    }

    @Override
    protected boolean pollDirectory(Exchange dynamic, String folder, List<GenericFile<Object>> files, int depth) {
        RemoteListing found = Objects.requireNonNull(listing);
        recovered.clear();
        for (RemoteEntry entry : taker.select(found.entries(), found.problems())) {
            files.add(entry.described());
            if (entry.claimId() != null) {
                recovered.add(entry.described());
            }
        }
        files.sort(FileTaker.OLDEST_FIRST);
        return true;
    }

    /** A file that was claimed before a crash had its turn already, whatever the order is. */
    @Override
    public int processBatch(Queue<Object> exchanges) {
        return super.processBatch(exchanges.stream()
                .sorted(Comparator.comparing(each ->
                        !recovered.contains(((Exchange) each).getProperty(ExchangePropertyKey.FILE_EXCHANGE_FILE))))
                .collect(Collectors.toCollection(ArrayDeque::new)));
    }

    private boolean isSelected(GenericFile<Object> file) {
        return isMatched(
                null,
                () -> file,
                file.getFileNameOnly(),
                file.getAbsoluteFilePath(),
                file::getRelativeFilePath,
                file.isDirectory(),
                null);
    }

    /** The listing looks for done files itself, since a claimed file needs none. */
    @Override
    protected boolean isMatched(Supplier<GenericFile<Object>> file, String doneFileName, Object[] files) {
        return true;
    }

    @Override
    protected Exchange createExchange(GenericFile<Object> file) {
        Exchange exchange = createExchange(false);
        file.bindToExchange(exchange);
        return exchange;
    }

    /** Returns false for an exchange that the caller has to release. */
    @Override
    protected boolean processExchange(Exchange exchange) {
        boolean taken = isConnected() && taker.process(exchange);
        if (taken) {
            releaseExchange(exchange, false);
        }
        return taken;
    }

    private boolean isConnected() {
        return connection != null && connection.isOpen();
    }

    @Override
    protected void updateFileHeaders(GenericFile<Object> file, Message message) {}

    @Override
    protected Supplier<String> getRelativeFilePath(String endpointPath, String path, String absolutePath, Object file) {
        return () -> path;
    }

    @Override
    protected void doStart() throws Exception {
        server.start();
        super.doStart();
    }

    @Override
    protected void doStop() throws Exception {
        super.doStop();
        server.stop();
    }

    private final class Taker extends FileTaker<RemoteEntry> {
        /** The file that the last connection broke off with. */
        private String interrupted = "";

        Taker(PollOptions pollOptions) {
            super(RemoteConsumer.this, pollOptions);
        }

        @Override
        protected boolean take(RemoteEntry found, Exchange exchange) throws Exception {
            if (found.claimId() != null) {
                return takeClaimed(found, exchange);
            }
            if (endpoint.isNoop()) {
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
}
