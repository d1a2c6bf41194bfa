// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.folder;

import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.internal.source.polling.FileTaker;
import io.xiheader.internal.source.polling.Looks;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.apache.camel.CamelContextAware;
import org.apache.camel.Exchange;
import org.apache.camel.component.file.FileOperations;
import org.apache.camel.component.file.GenericFile;
import org.apache.camel.component.file.GenericFileExclusiveReadLockStrategy;
import org.apache.camel.component.file.GenericFileOperationFailedException;
import org.apache.camel.component.file.GenericFileProcessStrategy;
import org.apache.camel.component.file.strategy.GenericFileProcessStrategySupport;
import org.apache.camel.support.service.ServiceHelper;
import org.jspecify.annotations.Nullable;

/** Takes the files of a folder. One that may not be renamed is read in place. */
final class FolderTaker extends FileTaker<File, FolderEntry> {
    private final FolderEndpoint endpoint;
    private final FileOperations operations;
    private final Destinations destinations;
    private final GrowthWatch growth;
    private final Looks<Path> looks = new Looks<>(System::nanoTime);
    private final GenericFileProcessStrategySupport<File> strategy;
    private final @Nullable GenericFileExclusiveReadLockStrategy<File> readLock;
    private Listing listing;

    FolderTaker(FolderEndpoint endpoint, GenericFileProcessStrategy<File> strategy) {
        super(endpoint.options());
        this.endpoint = endpoint;
        this.operations = new FileOperations(endpoint);
        this.destinations = new Destinations(endpoint);
        this.growth = new GrowthWatch(endpoint.getCamelContext(), options.quietTime());
        this.strategy = CamelContextAware.trySetCamelContext(
                (GenericFileProcessStrategySupport<File>) strategy, endpoint.getCamelContext());
        this.readLock = this.strategy.getExclusiveReadLockStrategy();
        this.listing = new Listing(endpoint, looks, any -> false);
    }

    @Override
    protected void start() throws Exception {
        File folder = endpoint.getFile();
        if (endpoint.isAutoCreate() && !folder.exists()) {
            operations.buildDirectory(folder.getPath(), folder.isAbsolute());
        } else if (endpoint.isStartingDirectoryMustExist() && !folder.isDirectory()) {
            throw new FileNotFoundException("Starting directory does not exist: " + folder);
        }
        if (endpoint.isStartingDirectoryMustHaveAccess() && !(folder.canRead() && folder.canWrite())) {
            throw new IOException("Starting directory permission denied: " + folder);
        }
        ServiceHelper.startService(strategy);
        strategy.prepareOnStartup(operations, endpoint); // removes the marker files that a crash left
    }

    @Override
    protected void stop() {
        growth.end();
        ServiceHelper.stopService(strategy);
    }

    @Override
    protected int poll(Predicate<GenericFile<File>> filter, Callable<Integer> batch) throws Exception {
        if (endpoint.isDirectoryMustExist() && !endpoint.getFile().isDirectory()) {
            throw new GenericFileOperationFailedException("Directory does not exist: " + endpoint.getFile());
        }
        growth.check();
        listing = new Listing(endpoint, looks, filter);
        listing.walk();
        select(listing.entries(), listing.problems());
        return batch.call();
    }

    @Override
    protected boolean hasWriter(FolderEntry entry) {
        return listing.hasWriter(entry);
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
                && (endpoint.isNoop() || !Files.isWritable(found.origin().resolveSibling("")))) {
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
