// SPDX-License-Identifier: Apache-2.0
package io.xiheader.content;

/**
 * A document of a message: the main one or an attachment.
 *
 * @param name its name in the manifest. A sender chose it: it need not be unique, and is no safe file name.
 * @param contentType its MIME type with parameters, or empty if unknown
 * @param description free text from the manifest, or empty
 * @param contentId its MIME Content-ID without angle brackets, which other parts may refer to; or empty
 */
public record Part(String name, String contentType, String description, String contentId, Content content) {
    /** What SAP systems call the main document. */
    public static final String MAIN_DOCUMENT = "MainDocument";

    public static Part of(String name, String contentType, Content content) {
        return new Part(name, contentType, "", "", content);
    }

    public Part withContent(Content other) {
        return new Part(name, contentType, description, contentId, other);
    }
}
