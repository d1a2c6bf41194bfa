// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.polling;

import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.content.Content;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.attributes.AdapterAttributes;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.engine.Engines;
import io.xiheader.internal.intake.RefusedHeaders;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.support.NamedFailure;
import io.xiheader.internal.text.Sha256;
import io.xiheader.routing.Sender;
import java.io.IOException;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;

/**
 * The first step of a file source's route: makes a message of a file, with an id that it gets again after a crash. The
 * file is read once, so that all later steps see the same bytes, whatever its writer does.
 */
public record FileReading(Sender sender, Processor next) implements Processor {
    /** The exchange property in which the consumer hands over its {@link PolledFile}. */
    static final String FILE = "CamelXiPolledFile";

    @Override
    public void process(Exchange exchange) throws Exception {
        PolledFile file = (PolledFile) exchange.removeProperty(FILE);
        XiHeader header = null;
        try {
            header = XiHeader.builder()
                    .dynamicConfiguration(AdapterAttributes.ofFile(
                            sender,
                            file.name(),
                            file.folder(),
                            file.host(),
                            file.stamp().size(),
                            file.stamp().modified().toInstant()))
                    .messageId(read(file, exchange))
                    .build();
            if (Boolean.TRUE.equals(file.look().breaksOff)) {
                throw new NamedFailure(
                        "XML breaks off",
                        Prospect.PERMANENT,
                        "The XML in " + file + " breaks off after "
                                + file.stamp().size()
                                + " bytes; if it is meant to be taken as it is, give its sender the format payload",
                        null);
            }
        } catch (RuntimeException e) {
            Engines.of(exchange.getContext())
                    .refused(
                            header == null
                                    ? RefusedHeaders.of(exchange.getMessage(), e, sender)
                                    : RefusedHeaders.from(sender, header),
                            e);
            throw e;
        }
        FilesInPlace inPlace = new FilesInPlace(exchange.getContext(), sender);
        if (!inPlace.isTaken(file, header.messageId())) {
            XiHeaders.set(exchange.getMessage(), header);
            next.process(exchange);
            inPlace.taken(file, header.messageId());
        }
    }

    /** Makes the file's bytes the body, and returns the message's id. */
    private static MessageId read(PolledFile file, Exchange exchange) throws IOException {
        MessageId claimed = file.claimId();
        MessageDigest digest = Sha256.newDigest();
        Spool spool = Bodies.spool(exchange);
        Content content = file.read(in -> spool.add(claimed == null ? new DigestInputStream(in, digest) : in));
        if (!file.isUnchanged()) {
            throw new IOException("The file changed while it was read");
        }
        Bodies.set(exchange.getMessage(), content);
        // In place, the same bytes under the same name are a new message if they were written at another time.
        return claimed != null
                ? claimed
                : MessageId.derivedFrom(
                        file.place(), file.written().toString(), HexFormat.of().formatHex(digest.digest()));
    }
}
