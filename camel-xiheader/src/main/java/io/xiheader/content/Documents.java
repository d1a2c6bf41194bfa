// SPDX-License-Identifier: Apache-2.0
package io.xiheader.content;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a message carries. Real messages come without a main document too, with or without attachments. */
public record Documents(@Nullable Part main, List<Part> attachments) {
    public static final Documents NONE = new Documents(null, List.of());

    public Documents {
        attachments = List.copyOf(attachments);
    }

    public static Documents of(Part main) {
        return new Documents(main, List.of());
    }

    /** The main document's bytes; none if there is no main document. */
    public Content payload() {
        return main == null ? Content.EMPTY : main.content();
    }

    /** The main document, then the attachments. */
    public List<Part> all() {
        return Stream.concat(Stream.ofNullable(main), attachments.stream()).toList();
    }
}
