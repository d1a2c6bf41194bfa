// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.message;

import io.xiheader.content.Part;
import io.xiheader.internal.content.Spool;
import jakarta.activation.DataSource;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Objects;
import org.apache.camel.attachment.Attachment;
import org.apache.camel.attachment.DefaultAttachment;

/** A {@link Part} as a Camel attachment, and back. */
final class ContentAttachment implements DataSource {
    private static final String CONTENT_ID = "Content-ID";
    private static final String DESCRIPTION = "Content-Description";

    private final String key;
    private final Part part;

    private ContentAttachment(String key, Part part) {
        this.key = key;
        this.part = part;
    }

    static Attachment of(String key, Part part) {
        Attachment attachment = new DefaultAttachment(new ContentAttachment(key, part));
        if (!part.contentId().isEmpty()) {
            attachment.setHeader(CONTENT_ID, "<" + part.contentId() + ">");
        }
        if (!part.description().isEmpty()) {
            attachment.setHeader(DESCRIPTION, part.description());
        }
        return attachment;
    }

    static Part toPart(String key, Attachment attachment, Spool spool) throws IOException {
        String description = Objects.toString(attachment.getHeader(DESCRIPTION), "");
        String id = Objects.toString(attachment.getHeader(CONTENT_ID), "").replaceAll("^<|>$", "");
        if (attachment.getDataHandler().getDataSource() instanceof ContentAttachment ours) {
            String name = key.equals(ours.key) ? ours.part.name() : key;
            return new Part(name, ours.part.contentType(), description, id, ours.part.content());
        }
        try (InputStream in = attachment.getDataHandler().getInputStream()) {
            String type = Objects.toString(attachment.getDataHandler().getContentType(), "");
            return new Part(key, type, description, id, spool.add(in));
        }
    }

    @Override
    public InputStream getInputStream() throws IOException {
        return part.content().open();
    }

    @Override
    public OutputStream getOutputStream() throws IOException {
        throw new IOException("The attachment is read-only: replace it with another one");
    }

    @Override
    public String getContentType() {
        return part.contentType().isEmpty() ? "application/octet-stream" : part.contentType();
    }

    @Override
    public String getName() {
        return part.name();
    }
}
