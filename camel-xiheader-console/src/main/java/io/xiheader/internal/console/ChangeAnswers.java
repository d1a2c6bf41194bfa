// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console;

import io.xiheader.internal.console.http.ApiException;
import io.xiheader.internal.console.http.ApiRequest;
import io.xiheader.internal.console.http.ApiResponse;
import io.xiheader.internal.console.login.ConsoleUser;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.camel.util.function.ThrowingSupplier;

/**
 * Remembers the answers to changes that carry an {@code Idempotency-Key}. A caller that has lost one can so learn what
 * happened, and a change that arrives twice is made once. Thread-safe.
 */
final class ChangeAnswers {
    private static final String HEADER = "Idempotency-Key";
    private static final int MAX_KEY = 100;
    /** Longer than a page keeps asking. */
    private static final Duration KEPT = Duration.ofMinutes(15);

    private static final Answer PENDING = () -> {
        throw new ApiException(409, "pending", "The change is still being made");
    };
    private static final Answer NOT_DONE = () -> {
        throw new ApiException(409, "not-done", "The request did not reach the server, so nothing was done");
    };

    private final Map<Key, Entry> entries = new ConcurrentHashMap<>();

    interface Answer extends ThrowingSupplier<ApiResponse, IOException> {}

    private record Key(String user, String key) {}

    private record Entry(Answer answer, Instant time) {}

    /** Makes the change, unless its key is known. */
    ApiResponse once(ApiRequest request, ConsoleUser user, Answer change) throws IOException {
        if (request.isRead() || request.header(HEADER).isEmpty()) {
            return change.get();
        }
        Key key = key(request, user);
        Entry known = entries.putIfAbsent(key, new Entry(PENDING, Instant.now()));
        if (known != null) {
            return known.answer.get();
        }
        try {
            ApiResponse response = change.get();
            entries.put(key, new Entry(() -> response, Instant.now()));
            return response;
        } catch (IOException | RuntimeException e) {
            Answer failure = () -> {
                throw e;
            };
            entries.put(key, new Entry(failure, Instant.now()));
            throw e;
        }
    }

    /** Repeats the answer. A change that has not arrived by now is refused if it still does. */
    ApiResponse repeat(ApiRequest request, ConsoleUser user) throws IOException {
        return entries.computeIfAbsent(key(request, user), key -> new Entry(NOT_DONE, Instant.now()))
                .answer
                .get();
    }

    private Key key(ApiRequest request, ConsoleUser user) {
        String key = request.header(HEADER);
        if (key.isEmpty() || key.length() > MAX_KEY) {
            throw ApiException.badRequest("Expected an " + HEADER + " of 1 to " + MAX_KEY + " characters");
        }
        Instant oldest = Instant.now().minus(KEPT);
        entries.values().removeIf(entry -> entry.time.isBefore(oldest));
        return new Key(user.name(), key);
    }
}
