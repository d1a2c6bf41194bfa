// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.jdbc;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Turns many runs of a one-row statement into one run for PostgreSQL, with an array for each parameter. The text does
 * not depend on the number of rows, so the server plans it once.
 */
final class MergedRows {
    private static final Pattern INSERT =
            Pattern.compile("(INSERT INTO .+?)\\sVALUES \\((.+?)\\)(\\sON CONFLICT.*)?", Pattern.DOTALL);

    /** The WHERE is the first that lies in no subquery. */
    private static final Pattern CHANGE = Pattern.compile(
            "((UPDATE|DELETE) (?:[^()]|\\([^()]*\\))+?)\\sWHERE ((\\w+) = \\?(?:\\sAND .*)?)", Pattern.DOTALL);

    private static final Map<String, Optional<Form>> FORMS = new ConcurrentHashMap<>();

    private MergedRows() {}

    /** Nothing if the statement has none of the forms that {@link SqlSession#send} names. */
    static Optional<Form> formOf(String sql) {
        return FORMS.computeIfAbsent(sql, MergedRows::rewrite);
    }

    /** The values as an array of their own type, which the driver sends in binary. */
    static Object arrayOf(List<?> values) {
        Object first = values.get(0);
        if (first instanceof Long) {
            long[] numbers = new long[values.size()];
            Arrays.setAll(numbers, i -> ((Number) values.get(i)).longValue());
            return numbers;
        }
        if (first instanceof Integer) {
            int[] numbers = new int[values.size()];
            Arrays.setAll(numbers, i -> (Integer) values.get(i));
            return numbers;
        }
        return first instanceof String ? values.toArray(new String[0]) : values.toArray(new byte[0][]);
    }

    private static Optional<Form> rewrite(String sql) {
        int count = parameters(sql);
        // In a select list the arrays are read side by side. After FROM, each would first be copied into a table.
        String rows = IntStream.range(0, count)
                .mapToObj(i -> "unnest(?) c" + i)
                .collect(Collectors.joining(", ", " (SELECT ", ") v"));
        Matcher insert = INSERT.matcher(sql);
        if (insert.matches() && count > 0 && parameters(insert.group(2)) == count) {
            String conflict = Objects.requireNonNullElse(insert.group(3), "");
            return Optional.of(new Form(
                    insert.group(1) + " SELECT " + columns(insert.group(2), 0) + " FROM" + rows + conflict,
                    -1,
                    !conflict.contains("DO UPDATE")));
        }
        Matcher change = CHANGE.matcher(sql);
        if (!change.matches() || change.group(3).contains(" OR ")) {
            return Optional.empty();
        }
        // Without the last condition, a plan that was made while the table was small would read all of it.
        int key = parameters(change.group(1));
        return Optional.of(new Form(
                columns(change.group(1), 0) + (change.group(2).equals("UPDATE") ? " FROM" : " USING") + rows
                        + " WHERE (" + columns(change.group(3), key) + ") AND " + change.group(4) + " = ANY (?)",
                key,
                false));
    }

    private static int parameters(String sql) {
        return (int) sql.chars().filter(c -> c == '?').count();
    }

    private static String columns(String sql, int first) {
        AtomicInteger next = new AtomicInteger(first);
        return Pattern.compile("\\?").matcher(sql).replaceAll(parameter -> "v.c" + next.getAndIncrement());
    }

    /**
     * A statement for many rows.
     *
     * @param key the parameter whose array is needed once more at the end, or -1
     * @param onlyAdds whether it changes no row that exists
     */
    record Form(String sql, int key, boolean onlyAdds) {
        boolean isInsert() {
            return key < 0;
        }

        List<Object> arguments(List<Object[]> rows) {
            List<Object> arrays = new ArrayList<>();
            Object[] column = new Object[rows.size()];
            for (int i = 0; i < rows.get(0).length; i++) {
                for (int row = 0; row < column.length; row++) {
                    column[row] = rows.get(row)[i];
                }
                arrays.add(arrayOf(Arrays.asList(column)));
            }
            if (key >= 0) {
                arrays.add(arrays.get(key));
            }
            return arrays;
        }
    }
}
