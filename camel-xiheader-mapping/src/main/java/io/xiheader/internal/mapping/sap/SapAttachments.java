// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.sap;

import com.sap.aii.mapping.api.Attachment;
import com.sap.aii.mapping.api.InputAttachments;
import com.sap.aii.mapping.api.OutputAttachments;
import io.xiheader.content.Content;
import io.xiheader.content.Part;
import io.xiheader.internal.mapping.MappingException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list of attachments, by content id. One that has no id is known by its name. */
final class SapAttachments implements InputAttachments, OutputAttachments {
    private final List<Part> parts;

    SapAttachments(List<Part> parts) {
        this.parts = parts;
    }

    @Override
    public boolean areAttachmentsAvailable() {
        return !parts.isEmpty();
    }

    @Override
    public Collection<String> getAllContentIds(boolean withMultipartRelatedAttachments) {
        return new ArrayList<>(parts.stream().map(SapAttachments::id).toList());
    }

    @Override
    public @Nullable Attachment getAttachment(String contentId) {
        return parts.stream()
                .filter(part -> id(part).equals(contentId))
                .findFirst()
                .map(View::new)
                .orElse(null);
    }

    @Override
    public Attachment create(String contentId, byte[] content) {
        return create(contentId, "application/octet-stream", content);
    }

    @Override
    public Attachment create(String contentId, String contentType, byte[] content) {
        return new View(new Part(contentId, contentType, "", contentId, Content.of(content.clone())));
    }

    @Override
    public void setAttachment(Attachment attachment) {
        View view = attachment instanceof View own
                ? own
                : (View) create(attachment.getContentId(), attachment.getContentType(), attachment.getContent());
        removeAttachment(view.getContentId());
        parts.add(view.part);
    }

    @Override
    public void removeAttachment(String contentId) {
        parts.removeIf(part -> id(part).equals(contentId));
    }

    private static String id(Part part) {
        return part.contentId().isEmpty() ? part.name() : part.contentId();
    }

    private record View(Part part) implements Attachment {
        @Override
        public String getContentId() {
            return id(part);
        }

        @Override
        public String getContentType() {
            return part.contentType();
        }

        @Override
        public byte[] getContent() {
            try {
                return part.content().toBytes();
            } catch (IOException e) {
                throw MappingException.retryable("The attachment " + id(part) + " cannot be read", e);
            }
        }

        @Override
        public String getBase64EncodedContent() {
            return Base64.getEncoder().encodeToString(getContent());
        }
    }
}
