// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.InterfaceName;
import io.xiheader.internal.arrival.SentParts;
import io.xiheader.internal.queue.codec.ByteCodec;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The stored form of a split's result: a document with all that is no document, then the envelope, then the attachments. The
 * {@code version} tells what was mapped.
 */
final class StoredSplit {
    private StoredSplit() {}

    static Documents of(SentParts.Result result, String version) {
        Map<String, String> dynamic = result.dynamicConfiguration().asMap();
        ByteCodec.Out out =
                new ByteCodec.Out(256).text(version).number(result.interfaces().size());
        result.interfaces().forEach(name -> out.text(name.name()).text(name.namespace()));
        out.number(dynamic.size());
        dynamic.forEach((key, value) -> out.text(key).text(value));
        return new Documents(
                Part.of("", "", Content.of(out.toArray())), result.documents().all());
    }

    /** Empty if it was mapped from another version. */
    static Optional<SentParts.Result> restore(List<Part> stored, String version) throws IOException {
        ByteCodec.In in;
        try (InputStream first = stored.get(0).content().open()) {
            in = new ByteCodec.In(first.readAllBytes());
        }
        if (!in.text().equals(version)) {
            return Optional.empty();
        }
        List<InterfaceName> interfaces = new ArrayList<>();
        for (int i = in.count(); i > 0; i--) {
            interfaces.add(new InterfaceName(in.text(), in.text()));
        }
        Map<String, String> dynamic = new LinkedHashMap<>();
        for (int i = in.count(); i > 0; i--) {
            dynamic.put(in.text(), in.text());
        }
        Documents documents = new Documents(stored.get(1), stored.subList(2, stored.size()));
        return Optional.of(new SentParts.Result(documents, interfaces, DynamicConfiguration.of(dynamic)));
    }
}
