// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.host;

import io.xiheader.component.http.HttpCall;
import io.xiheader.component.http.HttpHost;
import java.io.Closeable;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** The paths of an {@link HttpHost} whose server has no router of its own. Thread-safe. */
public final class HttpPaths {
    /** Stays where a route has stopped: a sender tries again after a 503, but gives up after a 404. */
    public static final Consumer<HttpCall> UNAVAILABLE = StreamCall::unavailable;

    private static final String SUBTREE = "/*";

    private final Map<String, Consumer<HttpCall>> handlers = new ConcurrentHashMap<>();

    /** As {@link HttpHost#serve}. */
    public Closeable add(String path, Consumer<HttpCall> handler) {
        String key = withoutFinalSlash(path);
        if (handlers.putIfAbsent(key, handler) != null && !handlers.replace(key, UNAVAILABLE, handler)) {
            throw ServerSetup.pathTaken(path);
        }
        return () -> handlers.replace(key, handler, UNAVAILABLE);
    }

    /** The handler of this very path, or else of the nearest subtree. */
    public Optional<Consumer<HttpCall>> find(String path) {
        return Optional.ofNullable(handlers.get(withoutFinalSlash(path)))
                .or(() -> handlers.keySet().stream()
                        .filter(key ->
                                key.endsWith(SUBTREE) && (path + "/").startsWith(key.substring(0, key.length() - 1)))
                        .max(Comparator.comparingInt(String::length))
                        .map(handlers::get));
    }

    private static String withoutFinalSlash(String path) {
        return path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
    }
}
