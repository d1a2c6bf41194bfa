// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.component.http.HttpCall;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A call of the API. */
public final class ApiRequest {
    public static final int SMALL = 16 << 10;
    public static final int LARGE = 16 << 20;

    private final HttpCall call;
    private final String query;

    public ApiRequest(HttpCall call, String query) {
        this.call = call;
        this.query = query;
    }

    public static <T> T required(@Nullable T value, String name) {
        if (value == null) {
            throw ApiException.badRequest(name + " is missing");
        }
        return value;
    }

    public String method() {
        return call.method();
    }

    public boolean isRead() {
        return method().equals("GET");
    }

    /** Empty if there is none. */
    public String header(String name) {
        return Objects.toString(call.header(name), "");
    }

    /** The peer, without the port that some servers add. */
    public String address() {
        return call.remoteHost();
    }

    /** The query's parameters, each of which must be one of these. */
    public Map<String, String> query(List<String> known) {
        Map<String, String> parameters = new HashMap<>();
        for (String pair : query.split("&", -1)) {
            if (pair.isEmpty()) {
                continue;
            }
            String[] parts = pair.split("=", 2);
            String name = URLDecoder.decode(parts[0], UTF_8);
            if (!known.contains(name)) {
                throw ApiException.badRequest("The parameter '" + name + "' is unknown; expected one of " + known);
            }
            if (parameters.put(name, parts.length == 2 ? URLDecoder.decode(parts[1], UTF_8) : "") != null) {
                throw ApiException.badRequest("The parameter '" + name + "' is given twice");
            }
        }
        return parameters;
    }

    public static long number(Map<String, String> parameters, String name, long absent, long max) {
        String text = parameters.get(name);
        if (text == null) {
            return absent;
        }
        if (!text.matches("[1-9]\\d{0,17}") || Long.parseLong(text) > max) {
            throw ApiException.badRequest(name + " is '" + text + "'; expected a number from 1 to " + max);
        }
        return Long.parseLong(text);
    }

    /** Reads the body. No form on another site can send this content type. */
    public <T> T json(Class<T> type, int limit) throws IOException {
        if (!header("Content-Type").matches("(?i)application/json\\s*(;.*)?")) {
            throw new ApiException(415, "not-json", "The Content-Type must be application/json");
        }
        byte[] bytes = call.body().readNBytes(limit + 1);
        if (bytes.length > limit) {
            throw new ApiException(413, "too-large", "The request is larger than " + (limit >> 10) + " KiB");
        }
        return ApiJson.read(bytes, type);
    }
}
