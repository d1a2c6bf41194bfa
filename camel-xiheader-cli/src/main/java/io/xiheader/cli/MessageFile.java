// SPDX-License-Identifier: Apache-2.0
package io.xiheader.cli;

import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Spool;
import io.xiheader.format.hdr.HdrMessage;
import io.xiheader.format.hdr.HdrReader;
import io.xiheader.format.hdr.PriorityScale;
import io.xiheader.format.xi.Envelope;
import io.xiheader.format.xi.ManifestEntry;
import io.xiheader.format.xi.XiMessage;
import io.xiheader.format.xi.XiReader;
import io.xiheader.header.Priority;
import io.xiheader.header.XiHeader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A message that was saved to a file, in either wire form. Its documents last as long as the spool.
 *
 * @param format {@code xi} or {@code hdr}
 * @param adapter the values of a -HDR block
 * @param ownPriority what counts if no priority rule matches
 */
public record MessageFile(String format, XiMessage message, Map<String, String> adapter, Priority ownPriority) {
    /** Reads a complete message, which has a header. */
    public static MessageFile read(Path file, @Nullable String contentType, Spool spool) throws IOException {
        return load(file, contentType, spool, true);
    }

    /** Reads whatever can be shown: also a fault, a fragment, or an envelope without its documents. */
    public static MessageFile inspect(Path file, @Nullable String contentType, Spool spool) throws IOException {
        return load(file, contentType, spool, false);
    }

    public Envelope envelope() {
        return message.envelope();
    }

    public XiHeader header() {
        XiHeader header = envelope().header();
        return header == null ? XiHeader.EMPTY : header;
    }

    public Documents documents() {
        return message.documents();
    }

    /** The documents that the manifest lists and the file lacks. */
    public List<ManifestEntry> absent() {
        return message.absentDocuments();
    }

    private static MessageFile load(Path file, @Nullable String contentType, Spool spool, boolean complete)
            throws IOException {
        Content data;
        try (InputStream in = InputFiles.open(file)) {
            data = spool.add(in); // a pipe can be read only once
        }
        try (InputStream in = data.open()) {
            Optional<HdrMessage> block = HdrReader.read(data);
            if (block.isPresent()) {
                return of(block.get());
            }
            XiMessage message = complete
                    ? XiReader.DEFAULT.read(in, contentType, spool)
                    : XiReader.DEFAULT.inspect(in, contentType, spool);
            if (complete) {
                message.envelope().requireHeader();
            }
            return new MessageFile("xi", message, Map.of(), Priority.NORMAL);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(file + ": " + e.getMessage(), e);
        }
    }

    private static MessageFile of(HdrMessage data) {
        return new MessageFile(
                "hdr",
                XiMessage.of(data.header(), Documents.of(data.payload())),
                data.values().asMap(),
                data.values()
                        .priority()
                        .map(PriorityScale.DEFAULT::toJms)
                        .map(Priority::ofJms)
                        .orElse(Priority.NORMAL));
    }
}
