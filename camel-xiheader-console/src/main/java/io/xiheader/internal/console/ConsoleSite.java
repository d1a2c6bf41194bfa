// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console;

import io.xiheader.component.http.HttpCall;
import io.xiheader.content.Content;
import io.xiheader.internal.console.http.ApiException;
import io.xiheader.internal.console.http.ApiRequest;
import io.xiheader.internal.console.http.ApiResponse;
import io.xiheader.internal.support.ErrorTexts;
import io.xiheader.queue.QueueException;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** All that is under the console's path: the pages' files, and the API. */
public final class ConsoleSite implements Consumer<HttpCall> {
    private static final Logger LOG = LoggerFactory.getLogger(ConsoleSite.class);
    private static final String API = "/api/";
    private static final Pattern FILE = Pattern.compile("/((?:[a-z]+/)?[a-z-]+\\.(html|js|css|svg))");
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");
    private static final Map<String, String> ALWAYS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
                    + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
                    + " require-trusted-types-for 'script'; trusted-types 'none'",
            "X-Content-Type-Options",
            "nosniff",
            "Cross-Origin-Resource-Policy",
            "same-origin",
            "Referrer-Policy",
            "same-origin",
            "Cache-Control",
            "no-store");

    private final String root;
    private final ConsoleApi api;

    public ConsoleSite(String root, ConsoleApi api) {
        this.root = root;
        this.api = api;
    }

    @Override
    public void accept(HttpCall call) {
        ApiResponse response = answer(call);
        Map<String, String> headers = new HashMap<>(ALWAYS);
        headers.putAll(response.headers());
        try {
            call.respond(response.status(), headers, response.body());
        } catch (IOException | QueueException e) {
            LOG.debug("An answer of the console was cut short", e);
        }
    }

    private ApiResponse answer(HttpCall call) {
        try {
            return route(call);
        } catch (ApiException refusal) {
            return refusal.response();
        } catch (IllegalArgumentException e) {
            return ApiException.badRequest(ErrorTexts.masked(String.valueOf(e.getMessage())))
                    .response();
        } catch (QueueException e) {
            return new ApiException(503, "store", ErrorTexts.of(e)).response();
        } catch (IOException | RuntimeException e) {
            LOG.warn("A request to the console failed", e);
            return new ApiException(500, "internal", "The request failed; the server's log says why").response();
        }
    }

    private ApiResponse route(HttpCall call) throws IOException {
        String[] uri = call.uri().split("\\?", 2);
        if (uri[0].equals(root)) {
            // Relative, like every address of the console, so that it works under any prefix of a proxy.
            return new ApiResponse(
                    302, Map.of("Location", root.substring(root.lastIndexOf('/') + 1) + "/"), Content.EMPTY);
        }
        String path = uri[0].startsWith(root) ? uri[0].substring(root.length()) : "";
        if (path.startsWith(API)) {
            return api.answer(path.substring(API.length()), new ApiRequest(call, uri.length == 2 ? uri[1] : ""));
        }
        if (!Set.of("GET", "HEAD").contains(call.method())) {
            throw ApiException.wrongMethod("GET, HEAD");
        }
        return file(path.equals("/") ? "/index.html" : path);
    }

    private static ApiResponse file(String path) throws IOException {
        Matcher name = FILE.matcher(path);
        try (InputStream in = name.matches() ? ConsoleSite.class.getResourceAsStream("web/" + name.group(1)) : null) {
            if (in == null) {
                throw ApiException.notFound("There is no such page");
            }
            return ApiResponse.of(200, TYPES.get(name.group(2)) + "; charset=utf-8", Content.of(in.readAllBytes()));
        }
    }
}
