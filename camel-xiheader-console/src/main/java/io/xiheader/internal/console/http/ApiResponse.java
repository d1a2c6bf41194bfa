// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console.http;

import io.xiheader.content.Content;
import java.util.HashMap;
import java.util.Map;

/** An answer, before the headers that all answers have. */
public record ApiResponse(int status, Map<String, String> headers, Content body) {
    public static ApiResponse json(Object value) {
        return json(200, value);
    }

    public static ApiResponse json(int status, Object value) {
        return of(status, "application/json", Content.of(ApiJson.write(value)));
    }

    public static ApiResponse of(int status, String contentType, Content body) {
        return new ApiResponse(status, Map.of("Content-Type", contentType), body);
    }

    /** A file that a browser saves and never shows, whatever it holds. */
    public static ApiResponse download(String fileName, Content content) {
        return of(200, "application/octet-stream", content)
                .with("Content-Disposition", "attachment; filename=\"" + fileName.replaceAll("[^\\w.-]", "_") + "\"")
                .with("Content-Security-Policy", "default-src 'none'; sandbox");
    }

    public ApiResponse with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new ApiResponse(status, more, body);
    }
}
