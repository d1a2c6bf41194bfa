// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console.http;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** A request that is refused. The code is for programs, the message for people. */
public final class ApiException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int status;
    private final transient Map<String, Object> body = new LinkedHashMap<>();
    private final transient Map<String, String> headers = new HashMap<>();

    public ApiException(int status, String code, String message) {
        super(message);
        this.status = status;
        body.put("code", code);
        body.put("error", message);
    }

    public static ApiException badRequest(String message) {
        return new ApiException(400, "bad-request", message);
    }

    public static ApiException notFound(String message) {
        return new ApiException(404, "not-found", message);
    }

    public static ApiException wrongMethod(String allowed) {
        ApiException refusal = new ApiException(405, "wrong-method", "This address takes " + allowed);
        refusal.headers.put("Allow", allowed);
        return refusal;
    }

    public ApiException with(String key, Object detail) {
        body.put(key, detail);
        return this;
    }

    public ApiException retryAfter(long seconds) {
        headers.put("Retry-After", Long.toString(seconds));
        return this;
    }

    public ApiResponse response() {
        ApiResponse response = ApiResponse.json(status, body);
        for (Map.Entry<String, String> header : headers.entrySet()) {
            response = response.with(header.getKey(), header.getValue());
        }
        return response;
    }
}
