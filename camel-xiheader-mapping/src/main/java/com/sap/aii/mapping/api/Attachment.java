// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.api;

/** An attachment, with all its bytes. */
public interface Attachment {
    String getContentId();

    String getContentType();

    byte[] getContent();

    String getBase64EncodedContent();
}
