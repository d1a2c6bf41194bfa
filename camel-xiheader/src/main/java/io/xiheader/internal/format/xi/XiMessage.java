// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.xi;

import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.format.xi.Envelope;
import io.xiheader.format.xi.ManifestEntry;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.format.mime.ContentIds;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** An XI message: its envelope and the documents that travel with it. */
public record XiMessage(Envelope envelope, Documents documents) {
    public static XiMessage of(XiHeader header, Documents documents) {
        return new XiMessage(Envelope.of(header), documents);
    }

    public static XiMessage of(Envelope envelope) {
        return new XiMessage(envelope, Documents.NONE);
    }

    /** The documents that the manifest lists and that are not here. Only {@link XiReader#inspect} lets them pass. */
    public List<ManifestEntry> absentDocuments() {
        Set<String> present = documents.all().stream().map(Part::contentId).collect(Collectors.toSet());
        return envelope.manifest().stream()
                .filter(entry -> !present.contains(ContentIds.resolve(entry.contentId(), present)))
                .toList();
    }
}
