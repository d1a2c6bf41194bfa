// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.api;

/** Changes the message's attachments. */
public interface OutputAttachments {
    Attachment create(String contentId, byte[] content);

    Attachment create(String contentId, String contentType, byte[] content);

    /** Adds an attachment, or replaces the one with its id. */
    void setAttachment(Attachment attachment);

    void removeAttachment(String contentId);
}
