// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.api;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** The attachments with which the message came to the mapping. */
public interface InputAttachments {
    boolean areAttachmentsAvailable();

    Collection<String> getAllContentIds(boolean withMultipartRelatedAttachments);

    @Nullable
    Attachment getAttachment(String contentId);
}
