// SPDX-License-Identifier: Apache-2.0
package io.xiheader.console;

import io.xiheader.content.Content;
import java.util.HashMap;
import java.util.Map;

/** An answer, before the headers that all answers have. */
record Response(int status, Map<String, String> headers, Content body) {
    static Response json(Object value) {
        return json(200, value);
    }

    static Response json(int status, Object value) {
        return of(status, "application/json", Content.of(Json.write(value)));
    }

    static Response of(int status, String contentType, Content body) {
        return new Response(status, Map.of("Content-Type", contentType), body);
    }

    /** A file that a browser saves and never shows, whatever it holds. */
    static Response download(String fileName, Content content) {
        return of(200, "application/octet-stream", content)
                .with("Content-Disposition", "attachment; filename=\"" + fileName.replaceAll("[^\\w.-]", "_") + "\"")
                .with("Content-Security-Policy", "default-src 'none'; sandbox");
    }

    Response with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Response(status, more, body);
    }
}
