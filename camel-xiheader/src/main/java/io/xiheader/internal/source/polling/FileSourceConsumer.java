// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.polling;

import io.xiheader.internal.support.Periodic;
import java.nio.file.InvalidPathException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.apache.camel.component.file.FileConstants;
import org.apache.camel.component.file.FileEndpoint;
import org.apache.camel.component.file.GenericFile;
import org.apache.camel.component.file.GenericFileConsumer;
import org.apache.camel.component.file.GenericFileEndpoint;
import org.apache.camel.component.file.strategy.GenericFileNoOpProcessStrategy;

/** Polls for a {@link FileTaker}. Camel's consumer supplies the schedule, the filters and the order. */
final class FileSourceConsumer<T> extends GenericFileConsumer<T> {
    private final Periodic polling = new Periodic("Polling for files", super::run);
    private final FileTaker<T, ?> taker;

    FileSourceConsumer(GenericFileEndpoint<T> endpoint, Processor processor, FileTaker<T, ?> taker) {
        super(endpoint, processor, null, new GenericFileNoOpProcessStrategy<>());
        this.taker = taker;
    }

    /** Camel lets an Error, such as a lack of memory, end the polling for good. */
    @Override
    public void run() {
        polling.run();
    }

    @Override
    protected int poll() throws Exception {
        return taker.poll(this::isSelected, super::poll);
    }

    @Override
    @SuppressWarnings("unchecked") // the taker describes its files in its endpoint's terms
    protected boolean pollDirectory(Exchange dynamic, String folder, List<GenericFile<T>> files, int depth) {
        taker.ready().forEach(file -> files.add((GenericFile<T>) file));
        files.sort(FileTaker.OLDEST_FIRST);
        return true;
    }

    /** A file that was claimed before a crash had its turn already, whatever the order is. */
    @Override
    public int processBatch(Queue<Object> exchanges) {
        return super.processBatch(exchanges.stream()
                .sorted(Comparator.comparing(each -> !taker.isClaimed((Exchange) each)))
                .collect(Collectors.toCollection(ArrayDeque::new)));
    }

    private boolean isSelected(GenericFile<T> file) {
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
    protected boolean isMatched(Supplier<GenericFile<T>> file, String doneFileName, T[] files) {
        return true;
    }

    @Override
    protected boolean isMatchedHiddenFile(Supplier<GenericFile<T>> file, String name, boolean isDirectory) {
        return !name.startsWith(".")
                || (endpoint instanceof FileEndpoint folder
                        && !name.equals(FileConstants.DEFAULT_SUB_FOLDER)
                        && (isDirectory ? folder.isIncludeHiddenDirs() : folder.isIncludeHiddenFiles()));
    }

    @Override
    protected Exchange createExchange(GenericFile<T> file) {
        Exchange exchange = createExchange(false);
        try {
            file.bindToExchange(exchange, endpoint instanceof FileEndpoint folder && folder.isProbeContentType());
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
    protected void updateFileHeaders(GenericFile<T> file, Message message) {}

    @Override
    protected Supplier<String> getRelativeFilePath(String endpointPath, String path, String absolutePath, T file) {
        return () -> path;
    }

    @Override
    protected void doStart() throws Exception {
        taker.start(this);
        super.doStart();
    }

    @Override
    protected void doStop() throws Exception {
        super.doStop();
        taker.stop();
    }
}
