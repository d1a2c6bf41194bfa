// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.io;

import io.xiheader.content.Documents;
import java.util.List;

/** What the commands say about a document. */
public record PayloadReport(String name, String contentType, long size) {
    public static List<PayloadReport> of(Documents documents) {
        return documents.all().stream()
                .map(part -> new PayloadReport(
                        part.name(), part.contentType(), part.content().size()))
                .toList();
    }

    public List<String> row() {
        return List.of(name, Terminal.count(size, "byte", "bytes"), contentType);
    }
}
