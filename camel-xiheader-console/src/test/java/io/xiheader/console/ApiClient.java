// SPDX-License-Identifier: Apache-2.0
package io.xiheader.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;

/** Calls the console as a script does. In a JSON body, ' stands for ". */
final class ApiClient {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final ObjectMapper JSON = new ObjectMapper();

    private final String url;
    private final Map<String, String> headers = new HashMap<>(Map.of("Content-Type", "application/json"));

    record Answer(HttpResponse<byte[]> response) {
        int status() {
            return response.statusCode();
        }

        String header(String name) {
            return response.headers().firstValue(name).orElse("");
        }

        String text() {
            return new String(response.body(), UTF_8);
        }

        JsonNode json() throws IOException {
            return JSON.readTree(response.body());
        }

        String at(String pointer) throws IOException {
            return json().at(pointer).asText();
        }
    }

    ApiClient(String url) {
        this.url = url;
    }

    ApiClient header(String name, String value) {
        headers.put(name, value);
        return this;
    }

    ApiClient basic(String user, String password) {
        return header(
                "Authorization",
                "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8)));
    }

    Answer get(String path) throws Exception {
        return raw("GET", "/api/" + path, new byte[0]);
    }

    Answer post(String path, Object body) throws Exception {
        return call("POST", path, body);
    }

    Answer call(String method, String path, Object body) throws Exception {
        return raw(
                method,
                "/api/" + path,
                body instanceof String text ? text.replace('\'', '"').getBytes(UTF_8) : JSON.writeValueAsBytes(body));
    }

    Answer raw(String method, String path, byte[] body) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + path))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
        headers.forEach(request::header);
        return new Answer(HTTP.send(request.build(), HttpResponse.BodyHandlers.ofByteArray()));
    }
}
