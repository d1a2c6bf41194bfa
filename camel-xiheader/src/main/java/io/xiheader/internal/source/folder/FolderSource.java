// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.folder;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.content.Content;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.engine.Engines;
import io.xiheader.internal.intake.MessageReader;
import io.xiheader.internal.message.Bodies;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.function.Predicate;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.component.file.FileEndpoint;

/**
 * The first step of a folder's route: makes a message of a file, with an id that it gets again after a crash. The file
 * is read once, so that all later steps see the same bytes, whatever its writer does.
 */
public final class FolderSource implements Processor {
    /** The exchange property in which the consumer hands over its {@link FolderEntry}. */
    static final String ENTRY = "CamelXiFolderEntry";

    private final Processor next;

    public FolderSource(Processor next) {
        this.next = next;
    }

    public static boolean isFolder(Endpoint endpoint) {
        return endpoint instanceof FileEndpoint;
    }

    /**
     * An endpoint with the same options, for a route that starts with this step.
     *
     * @param checksXml whether XML that breaks off is waited for, and then refused
     * @param mayPass tells a failure after which a file is tried again from one for which it is set aside
     */
    public static Endpoint forConsuming(Endpoint folder, boolean checksXml, Predicate<Throwable> mayPass)
            throws Exception {
        return FolderEndpoint.like(folder, checksXml, mayPass);
    }

    @Override
    public void process(Exchange exchange) throws Exception {
        FolderEntry entry = (FolderEntry) exchange.removeProperty(ENTRY);
        XiHeader header = null;
        try {
            header = MessageReader.headerOfFile(entry.name())
                    .messageId(read(entry, exchange))
                    .build();
            if (entry.breaksOff()) {
                throw new XiException(
                        Prospect.PERMANENT,
                        "The XML in " + entry + " breaks off after "
                                + entry.stamp().size()
                                + " bytes; if it is meant to be taken as it is, give its sender the format payload");
            }
        } catch (RuntimeException e) {
            Engines.of(exchange.getContext()).refused(header, e);
            throw e;
        }
        XiHeaders.set(exchange.getMessage(), header);
        next.process(exchange);
    }

    /** Makes the file's bytes the body, and returns the message's id. */
    private static MessageId read(FolderEntry entry, Exchange exchange) throws IOException, NoSuchAlgorithmException {
        Claim claim = entry.claim();
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        Content content;
        try (InputStream in = Files.newInputStream(entry.content())) {
            content = Bodies.spool(exchange).add(claim == null ? new DigestInputStream(in, digest) : in);
        }
        if (!entry.isUnchanged()) {
            throw new IOException("The file changed while it was read");
        }
        Bodies.set(exchange.getMessage(), content);
        // In place, the same bytes under the same name are a new message if they were written at another time.
        return claim != null
                ? claim.id()
                : MessageId.derivedFrom(
                        entry.origin().toAbsolutePath().normalize().toString(),
                        entry.stamp().modified().toString(),
                        HexFormat.of().formatHex(digest.digest()));
    }
}
