// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.folder;

import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.internal.support.ErrorTexts;
import io.xiheader.internal.support.Periodic;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.Processor;
import org.apache.camel.component.file.FileConsumer;
import org.apache.camel.component.file.GenericFile;
import org.apache.camel.component.file.GenericFileExclusiveReadLockStrategy;
import org.apache.camel.component.file.GenericFileOperationFailedException;
import org.apache.camel.component.file.GenericFileOperations;
import org.apache.camel.component.file.GenericFileProcessStrategy;
import org.apache.camel.component.file.strategy.GenericFileProcessStrategySupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes a file once it has stopped changing: claims it, sends it down the route, and then archives it or sets it aside.
 * A file that may not be renamed is read in place. Camel's consumer supplies the schedule, the filters and the order.
 * All of it happens on the polling thread.
 */
final class FolderConsumer extends FileConsumer {
    private static final Logger LOG = LoggerFactory.getLogger(FolderConsumer.class);

    private final Periodic polling = new Periodic("Polling a folder", super::run);
    private final FolderEndpoint options;
    private final Destinations destinations;
    private final GrowthWatch growth;
    private final Looks<Path> looks = new Looks<>(System::nanoTime);
    private final IdentityHashMap<GenericFile<File>, FolderEntry> ready = new IdentityHashMap<>();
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
        this.growth = new GrowthWatch(endpoint.getCamelContext(), endpoint.quietTime());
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
        Set<String> reported = listing.problems();
        listing = new Listing(options, looks, this::isSelected);
        listing.walk();
        listing.problems().stream().filter(text -> !reported.contains(text)).forEach(text -> LOG.warn("{}", text));
        ready.clear();
        Duration quietTime = options.quietTime();
        long minLength = options.minLength();
        for (FolderEntry entry : listing.entries()) {
            Looks<Path>.Look look = entry.look();
            if (!look.taken
                    && !look.isResting()
                    && look.isUnchangedFor(quietTime)
                    && look.stamp.size() >= minLength
                    && !awaitsItsEnd(entry)) {
                ready.put(entry.described(), entry);
                files.add(entry.described());
            }
        }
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
        FolderEntry entry =
                Objects.requireNonNull(ready.remove(exchange.getProperty(ExchangePropertyKey.FILE_EXCHANGE_FILE)));
        try {
            if (!isRunning() || !isComplete(entry) || !takeUnderReadLock(entry, exchange)) {
                return false;
            }
        } catch (Exception e) {
            // Nothing is amiss if another node has the file, or if the route stops while the store is away.
            if (isRunning() && (!(e instanceof NoSuchFileException) || isStillThere(entry))) {
                entry.look().restFor(options.patience());
                LOG.warn(
                        "The file {} is tried again in {} s: {}: {}",
                        entry,
                        options.patience().toSeconds(),
                        e.getClass().getSimpleName(),
                        ErrorTexts.of(e));
            }
            return false;
        }
        releaseExchange(exchange, false);
        return true;
    }

    private static boolean isStillThere(FolderEntry entry) {
        return Files.exists(entry.location());
    }

    private boolean isRunning() {
        return isRunAllowed() && !isSuspendingOrSuspended();
    }

    /** XML is checked before the claim: a writer that opens its file again to append must still find it. */
    private boolean isComplete(FolderEntry entry) throws IOException {
        try {
            if (!entry.isUnchanged()) {
                return false;
            }
            if (options.checksXml() && entry.look().breaksOff == null) {
                try (InputStream in = Files.newInputStream(entry.content())) {
                    entry.look().breaksOff = TruncatedXml.breaksOff(in);
                }
            }
        } catch (NoSuchFileException takenByAnotherNode) {
            listing.left(entry.location());
            return false;
        }
        return !awaitsItsEnd(entry);
    }

    private boolean awaitsItsEnd(FolderEntry entry) {
        return entry.breaksOff() && !entry.look().isUnchangedFor(options.patience());
    }

    private boolean takeUnderReadLock(FolderEntry entry, Exchange exchange) throws Exception {
        if (readLock == null || entry.claim() != null) {
            return take(entry, exchange);
        }
        if (!readLock.acquireExclusiveReadLock(operations, entry.described(), exchange)) {
            readLock.releaseExclusiveReadLockOnAbort(operations, entry.described(), exchange);
            return false;
        }
        try {
            return take(entry, exchange);
        } finally {
            if (entry.look().taken) {
                readLock.releaseExclusiveReadLockOnCommit(operations, entry.described(), exchange);
            } else {
                readLock.releaseExclusiveReadLockOnRollback(operations, entry.described(), exchange);
            }
        }
    }

    private boolean take(FolderEntry found, Exchange exchange) throws Exception {
        Claim earlier = found.claim();
        if (earlier == null
                && (options.isNoop() || !Files.isWritable(found.origin().resolveSibling("")))) {
            takeInPlace(found, exchange);
            return true;
        }
        try (Claim claim = earlier == null ? Claim.forFile(found.origin()) : earlier) {
            if (!claim.tryLock() || (earlier == null && !claim(found, claim))) {
                return false;
            }
            FolderEntry entry = found.in(claim);
            // A file that changed just before the rename stays in its claim until it is quiet again.
            if (!entry.isUnchanged()) {
                return false;
            }
            takeClaimed(entry, claim, exchange);
            return true;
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

    private void takeClaimed(FolderEntry entry, Claim claim, Exchange exchange) throws Exception {
        Exception failure = send(entry, exchange);
        if (failure == null) {
            growth.add(entry, XiHeaders.of(exchange.getMessage()));
            try {
                destinations.archive(entry, claim, exchange);
            } catch (IOException e) {
                throw new IOException("Its message is accepted, but the file stays in " + claim.folder(), e);
            }
            taken(entry);
        } else if (options.isRefusal(failure)) {
            Path kept = destinations.setAside(entry, exchange);
            LOG.warn("A file was refused, and is kept as {}: {}", FileNames.printable(kept), ErrorTexts.of(failure));
        } else {
            throw failure;
        }
    }

    private void takeInPlace(FolderEntry entry, Exchange exchange) throws Exception {
        if (entry.look().grew) {
            LOG.warn("The file {} grew after it was taken, and is taken again as a new message", entry);
        }
        Exception failure = send(entry, exchange);
        if (failure != null) {
            throw failure;
        }
        taken(entry);
    }

    private void taken(FolderEntry entry) {
        entry.look().taken = true;
        options.remember(entry.described());
    }

    private @Nullable Exception send(FolderEntry entry, Exchange exchange) throws Exception {
        exchange.setProperty(FolderSource.ENTRY, entry);
        getProcessor().process(exchange);
        return exchange.getException();
    }

    @Override
    protected void doStop() throws Exception {
        super.doStop();
        growth.end();
    }
}
