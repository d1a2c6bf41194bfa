// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.folder;

import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.internal.source.polling.FileTaker;
import io.xiheader.internal.source.polling.Looks;
import io.xiheader.internal.source.polling.PollOptions;
import io.xiheader.internal.support.Periodic;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.component.file.FileConsumer;
import org.apache.camel.component.file.GenericFile;
import org.apache.camel.component.file.GenericFileExclusiveReadLockStrategy;
import org.apache.camel.component.file.GenericFileOperationFailedException;
import org.apache.camel.component.file.GenericFileOperations;
import org.apache.camel.component.file.GenericFileProcessStrategy;
import org.apache.camel.component.file.strategy.GenericFileProcessStrategySupport;
import org.jspecify.annotations.Nullable;

/**
 * Polls a folder. A file that may not be renamed is read in place. Camel's consumer supplies the schedule, the filters
 * and the order.
 */
final class FolderConsumer extends FileConsumer {
    private final Periodic polling = new Periodic("Polling a folder", super::run);
    private final FolderEndpoint options;
    private final Destinations destinations;
    private final GrowthWatch growth;
    private final Looks<Path> looks = new Looks<>(System::nanoTime);
    private final Taker taker;
    private final @Nullable GenericFileExclusiveReadLockStrategy<File> readLock;
    private Listing listing;

    FolderConsumer(
            FolderEndpoint endpoint,
            Processor processor,
            GenericFileOperations<File> operations,
            GenericFileProcessStrategy<File> strategy) {
        super(endpoint, processor, operations, strategy);
        this.options = endpoint;
        this.destinations = new Destinations(endpoint);
        this.growth =
                new GrowthWatch(endpoint.getCamelContext(), endpoint.options().quietTime());
        this.taker = new Taker(endpoint.options());
        this.readLock = ((GenericFileProcessStrategySupport<File>) strategy).getExclusiveReadLockStrategy();
        this.listing = new Listing(endpoint, looks, this::isSelected);
    }

    /** Camel lets an Error, such as a lack of memory, end the polling for good. */
    @Override
    public void run() {
        polling.run();
    }

    @Override
    protected boolean pollDirectory(Exchange dynamic, String folder, List<GenericFile<File>> files, int depth) {
        if (options.isDirectoryMustExist() && !options.getFile().isDirectory()) {
            throw new GenericFileOperationFailedException("Directory does not exist: " + folder);
        }
        growth.check();
        listing = new Listing(options, looks, this::isSelected);
        listing.walk();
        taker.select(listing.entries(), listing.problems()).forEach(entry -> files.add(entry.described()));
        return true;
    }

    private boolean isSelected(GenericFile<File> file) {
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
    protected boolean isMatched(Supplier<GenericFile<File>> file, String doneFileName, File[] files) {
        return true;
    }

    @Override
    protected Exchange createExchange(GenericFile<File> file) {
        Exchange exchange = createExchange(false);
        try {
            file.bindToExchange(exchange, options.isProbeContentType());
        } catch (InvalidPathException notInThisLocale) {
            file.bindToExchange(exchange);
        }
        return exchange;
    }

    /** Returns false for an exchange that the caller has to release. */
    @Override
    protected boolean processExchange(Exchange exchange) {
        boolean taken = taker.process(exchange);
        if (taken) {
            releaseExchange(exchange, false);
        }
        return taken;
    }

    @Override
    protected void doStop() throws Exception {
        super.doStop();
        growth.end();
    }

    private final class Taker extends FileTaker<FolderEntry> {
        Taker(PollOptions pollOptions) {
            super(FolderConsumer.this, pollOptions);
        }

        @Override
        protected boolean take(FolderEntry entry, Exchange exchange) throws Exception {
            if (readLock == null || entry.claim() != null) {
                return takeLocked(entry, exchange);
            }
            if (!readLock.acquireExclusiveReadLock(operations, entry.described(), exchange)) {
                readLock.releaseExclusiveReadLockOnAbort(operations, entry.described(), exchange);
                return false;
            }
            try {
                return takeLocked(entry, exchange);
            } finally {
                if (entry.look().isTaken()) {
                    readLock.releaseExclusiveReadLockOnCommit(operations, entry.described(), exchange);
                } else {
                    readLock.releaseExclusiveReadLockOnRollback(operations, entry.described(), exchange);
                }
            }
        }

        private boolean takeLocked(FolderEntry found, Exchange exchange) throws Exception {
            Claim earlier = found.claim();
            if (earlier == null
                    && (options.isNoop() || !Files.isWritable(found.origin().resolveSibling("")))) {
                return takeInPlace(found, exchange);
            }
            try (Claim claim = earlier == null ? Claim.forFile(found.origin()) : earlier) {
                return claim.tryLock()
                        && (earlier != null || claim(found, claim))
                        && takeClaimed(found.in(claim), exchange);
            }
        }

        private boolean claim(FolderEntry entry, Claim claim) throws IOException {
            boolean ours = true;
            try {
                claim.take(entry.origin());
                looks.renamed(entry.origin(), claim.resolve(entry.origin()));
            } catch (NoSuchFileException takenByAnotherNode) {
                ours = false;
            }
            listing.left(entry.origin());
            return ours;
        }

        @Override
        protected void archive(FolderEntry entry, Exchange exchange) throws IOException {
            Claim claim = Objects.requireNonNull(entry.claim());
            growth.add(entry, XiHeaders.of(exchange.getMessage()));
            try {
                destinations.archive(entry, claim, exchange);
            } catch (IOException e) {
                throw new IOException("Its message is accepted, but the file stays in " + claim.folder(), e);
            }
        }

        @Override
        protected String setAside(FolderEntry entry, Exchange exchange) throws IOException {
            return FileNames.printable(destinations.setAside(entry, exchange));
        }

        @Override
        protected void gone(FolderEntry entry) throws IOException {
            listing.left(entry.location());
        }
    }
}
