// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.mime;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.james.mime4j.stream.NameValuePair;
import org.apache.james.mime4j.stream.RawField;
import org.apache.james.mime4j.stream.RawFieldParser;
import org.jspecify.annotations.Nullable;

/** The parameters of a Content-Type that a reader needs. */
public record MediaType(
        @Nullable String boundary,
        @Nullable String start,
        @Nullable String charset) {
    public static final MediaType UNKNOWN = new MediaType(null, null, null);

    public static MediaType parse(@Nullable String contentType) {
        if (contentType == null || contentType.indexOf(';') < 0) {
            return UNKNOWN;
        }
        Map<String, String> parameters = new HashMap<>();
        RawField field = new RawField("Content-Type", contentType);
        for (NameValuePair pair : RawFieldParser.DEFAULT.parseRawBody(field).getParams()) {
            if (pair.getValue() != null && !pair.getValue().isBlank()) {
                parameters.put(
                        pair.getName().toLowerCase(Locale.ROOT), pair.getValue().strip());
            }
        }
        return new MediaType(parameters.get("boundary"), parameters.get("start"), parameters.get("charset"));
    }
}
