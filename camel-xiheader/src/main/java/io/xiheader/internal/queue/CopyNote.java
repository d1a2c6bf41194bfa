// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue;

import io.xiheader.queue.Copy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Something that the engine stores with a copy for its own use. Notes lie among the copy's values, but no header can set
 * one, and none becomes a header. Their keys are part of the store's format.
 */
public record CopyNote<T>(String key, Class<T> type) {
    /** What the copy remembers of its determination, so that its mappings are found under changed rules. */
    public static final CopyNote<String> REFERENCE = new CopyNote<>("CamelXiReference", String.class);

    /** The encoding of a body that was a text, and comes back as one. */
    public static final CopyNote<String> TEXT_CHARSET = new CopyNote<>("CamelXiTextCharset", String.class);

    /** The route's exchange properties and variables. */
    public static final CopyNote<byte[]> PROPERTIES = new CopyNote<>("CamelXiProperties", byte[].class);

    /** How many queues the message had come out of before, if any. */
    public static final CopyNote<Integer> HOP = new CopyNote<>("CamelXiHop", Integer.class);

    /** Where a conflict goes when it is restarted, if not through its queue's route. */
    public static final CopyNote<String> DESTINATION = new CopyNote<>("CamelXiDestination", String.class);

    /** The sender under its party's own name, if the header has another. */
    public static final CopyNote<String> OWN_SENDER = new CopyNote<>("CamelXiOwnSender", String.class);

    /** For how many milliseconds the documents are kept, in place of the store's period. The first copy speaks for all. */
    public static final CopyNote<Long> KEEP_DOCUMENTS = new CopyNote<>("CamelXiKeepDocuments", Long.class);

    private static final String FORMAT_1_PASSAGES = "CamelXiPassages";

    /** The keys among a copy's values that are not headers. */
    public static final List<String> KEYS = List.of(
            REFERENCE.key,
            TEXT_CHARSET.key,
            PROPERTIES.key,
            HOP.key,
            DESTINATION.key,
            OWN_SENDER.key,
            KEEP_DOCUMENTS.key,
            Copy.SEARCH,
            FORMAT_1_PASSAGES);

    public Optional<T> of(Copy copy) {
        Object value = copy.values().get(key);
        return type.isInstance(value) ? Optional.of(type.cast(value)) : Optional.empty();
    }

    /** Null removes the note. */
    public void put(Map<String, Object> values, @Nullable T value) {
        if (value == null) {
            values.remove(key);
        } else {
            values.put(key, value);
        }
    }
}
