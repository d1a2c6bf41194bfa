// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console.monitor;

import io.xiheader.internal.console.http.ApiRequest;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One page of a list that is numbered and starts with the newest.
 *
 * @param next the {@code before} of the next page, if there is one
 */
record Paged<T>(List<T> items, @Nullable Long next) {
    private static final int MAX_LIMIT = 1000;

    interface Finder<T> {
        List<T> find(long before, int limit);
    }

    /** A request's parameters: those of this filter, and those of paging. An empty one of the filter is left out. */
    static Map<String, String> query(ApiRequest request, List<String> filterKeys) {
        Map<String, String> query = request.query(
                Stream.concat(filterKeys.stream(), Stream.of("before", "limit")).toList());
        query.entrySet().removeIf(each -> each.getValue().isBlank() && filterKeys.contains(each.getKey()));
        return query;
    }

    static <T> Paged<T> of(Map<String, String> query, int defaultLimit, Finder<T> finder, ToLongFunction<T> number) {
        int limit = (int) ApiRequest.number(query, "limit", defaultLimit, MAX_LIMIT);
        List<T> found = finder.find(ApiRequest.number(query, "before", Long.MAX_VALUE, Long.MAX_VALUE), limit + 1);
        return found.size() > limit
                ? new Paged<>(found.subList(0, limit), number.applyAsLong(found.get(limit - 1)))
                : new Paged<>(found, null);
    }
}
