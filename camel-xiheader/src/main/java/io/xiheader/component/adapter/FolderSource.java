// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.adapter;

import io.xiheader.component.exchange.ErrorTexts;
import io.xiheader.component.exchange.Uris;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Comparator;
import java.util.HexFormat;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.component.file.FileEndpoint;
import org.apache.camel.component.file.GenericFile;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives each file of a folder an id that it gets again after a crash, and sets aside the ones that are refused. */
final class FolderSource implements Processor {
    private static final Logger LOG = LoggerFactory.getLogger(FolderSource.class);
    private static final String FILE_ADAPTER = "http://sap.com/xi/XI/System/File";
    private static final long QUIET_MILLIS = 1000;

    private final FileEndpoint endpoint;
    private final Processor source;

    private FolderSource(FileEndpoint endpoint, Processor source) {
        this.endpoint = endpoint;
        this.source = source;
    }

    static boolean isFolder(Endpoint endpoint) {
        return endpoint instanceof FileEndpoint;
    }

    /** Sets what the URI leaves open: files are taken once they have stopped growing, and the oldest first. */
    static Processor of(Endpoint folder, Processor source) {
        FileEndpoint endpoint = (FileEndpoint) folder;
        if (!Uris.hasOption(endpoint, "readLock\\w*") && endpoint.getDoneFileName() == null) {
            endpoint.setReadLock("changed");
            endpoint.setReadLockMinAge(QUIET_MILLIS);
            endpoint.setReadLockCheckInterval(QUIET_MILLIS / 10);
            endpoint.setReadLockMinLength(0);
            endpoint.setReadLockMarkerFile(false);
        }
        if (endpoint.getSortBy() == null && endpoint.getSorter() == null) {
            endpoint.setSorter(Comparator.<GenericFile<File>>comparingLong(GenericFile::getLastModified)
                    .thenComparing(GenericFile::getFileName));
        }
        return new FolderSource(endpoint, source);
    }

    @Override
    public void process(Exchange exchange) throws Exception {
        Path file = exchange.getMessage().getMandatoryBody(File.class).toPath();
        String name = file.getFileName().toString();
        XiHeaders.set(
                exchange.getMessage(),
                XiHeader.builder()
                        .messageId(idOf(file))
                        .dynamicConfiguration(DynamicConfiguration.EMPTY.with(FILE_ADAPTER, "FileName", name))
                        .build());
        try {
            source.process(exchange);
        } catch (RuntimeException e) {
            if (!Source.mayPass(e) && endpoint.getMoveFailed() == null && !endpoint.isNoop()) {
                LOG.warn("A file was refused, and is kept as {}: {}", setAside(file), ErrorTexts.of(e));
            }
            throw e;
        }
    }

    /** The same bytes under the same name are a new message if they were written at another time. */
    private static MessageId idOf(Path file) throws IOException, NoSuchAlgorithmException {
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        try (InputStream in = new DigestInputStream(Files.newInputStream(file), digest)) {
            in.transferTo(OutputStream.nullOutputStream());
        }
        return MessageId.derivedFrom(
                file.toAbsolutePath().normalize().toString(),
                Files.getLastModifiedTime(file).toString(),
                HexFormat.of().formatHex(digest.digest()));
    }

    // The option moveFailed would replace an earlier file of that name, and take those that only have to wait.
    private static String setAside(Path file) throws IOException {
        Path folder = Files.createDirectories(file.resolveSibling(".failed"));
        Path kept = folder.resolve(file.getFileName());
        for (int number = 2; Files.exists(kept); number++) {
            kept = folder.resolve(file.getFileName() + "~" + number);
        }
        return Files.move(file, kept).toString().replaceAll("\\p{Cc}", "?");
    }
}
