// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.xi;

import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.format.xi.ManifestEntry;
import io.xiheader.format.xi.XiFormatException;
import io.xiheader.format.xi.XiFormatException.Kind;
import io.xiheader.internal.format.mime.ContentIds;
import io.xiheader.internal.text.Printable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives MIME parts the names and roles that the manifest has for them. */
final class Manifests {
    private Manifests() {}

    /** A part that the manifest does not list becomes an attachment, so that nothing is lost. */
    static Documents match(List<ManifestEntry> manifest, List<Part> parts) throws IOException {
        Map<String, Part> byId = new HashMap<>();
        for (Part part : parts) {
            if (!part.contentId().isEmpty() && byId.put(part.contentId(), part) != null) {
                throw twice("Two MIME parts have", part.contentId());
            }
        }
        Part main = null;
        List<Part> attachments = new ArrayList<>();
        Set<String> listed = new HashSet<>();
        for (ManifestEntry entry : manifest) {
            Part part = byId.get(ContentIds.resolve(entry.contentId(), byId.keySet()));
            if (part == null) {
                continue;
            }
            if (!listed.add(part.contentId())) {
                throw twice("Two entries of the manifest have", part.contentId());
            }
            Part named =
                    new Part(entry.name(), part.contentType(), entry.description(), part.contentId(), part.content());
            if (main == null && entry.isMain()) {
                main = named;
            } else {
                attachments.add(named);
            }
        }
        for (Part part : parts) {
            if (!listed.contains(part.contentId())) {
                if (XiReader.looksLikeXi(part.content())) {
                    throw XiFormatException.bulk("it holds further envelopes");
                }
                attachments.add(part);
            }
        }
        return new Documents(main, attachments);
    }

    private static XiFormatException twice(String who, String contentId) {
        return new XiFormatException(
                Kind.MALFORMED, who + " the Content-ID '" + Printable.shown(contentId) + "'; expected it once");
    }
}
