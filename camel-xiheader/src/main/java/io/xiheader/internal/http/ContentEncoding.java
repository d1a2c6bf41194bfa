// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http;

import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/** Undoes the compression of a request's or an answer's body. Whoever reads the result must limit its size. */
public final class ContentEncoding {
    private ContentEncoding() {}

    /** The plain body; empty if the header names an encoding other than gzip and deflate. */
    public static Optional<InputStream> decoded(@Nullable String header, InputStream body) throws IOException {
        return switch (Objects.toString(header, "").strip().toLowerCase(Locale.ROOT)) {
            case "", "identity" -> Optional.of(body);
            case "gzip", "x-gzip" -> Optional.of(new GZIPInputStream(body, 8192));
            case "deflate" -> Optional.of(new InflaterInputStream(body));
            default -> Optional.empty();
        };
    }
}
