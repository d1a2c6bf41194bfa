// SPDX-License-Identifier: Apache-2.0
package io.xiheader.format.xi;

/**
 * A document as the envelope's manifest lists it.
 *
 * @param contentId the reference to its MIME part, without {@code cid:}
 * @param type {@code Application} for the main document, and usually {@code ApplicationAttachment} for any other
 */
public record ManifestEntry(String contentId, String name, String description, String type) {
    public static final String MAIN = "Application";
    public static final String ATTACHMENT = "ApplicationAttachment";

    public boolean isMain() {
        return type.equalsIgnoreCase(MAIN);
    }
}
