// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.store;

import io.xiheader.internal.cli.io.Terminal;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lists that are printed as tables, or as one JSON object with the same columns. */
final class Listings {

    private record Listing(String key, String title, List<Map<String, Object>> rows) {}

    private final List<Listing> listings = new ArrayList<>();

    /** The columns' names are separated by blanks. */
    <T> void add(String key, String title, String columns, List<T> items, Function<T, List<?>> values) {
        listings.add(new Listing(
                key,
                title,
                items.stream().map(item -> row(columns, values.apply(item))).toList()));
    }

    void print(PrintWriter out, boolean json, String ifEmpty) throws IOException {
        if (json) {
            Terminal.json(out, listings.stream().collect(Collectors.toMap(Listing::key, Listing::rows)));
        } else if (listings.stream().allMatch(listing -> listing.rows.isEmpty())) {
            out.println(ifEmpty);
        } else {
            listings.forEach(listing -> Terminal.section(out, listing.title, table(listing.rows)));
        }
    }

    private static Map<String, Object> row(String columns, List<?> values) {
        Map<String, Object> row = new LinkedHashMap<>();
        for (String column : columns.split(" ", -1)) {
            Object value = values.get(row.size());
            row.put(
                    column,
                    value instanceof Instant time
                            ? time.truncatedTo(ChronoUnit.SECONDS).toString()
                            : value);
        }
        return row;
    }

    private static List<List<String>> table(List<Map<String, Object>> rows) {
        return Stream.concat(
                        rows.stream()
                                .limit(1)
                                .map(first -> first.keySet().stream()
                                        .map(name -> name.toUpperCase(Locale.ROOT))
                                        .toList()),
                        rows.stream()
                                .map(row -> row.values().stream()
                                        .map(Object::toString)
                                        .toList()))
                .toList();
    }
}
