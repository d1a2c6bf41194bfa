// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Some messages, by their numbers. Immutable. As a text it is like {@code 3-7,9}, with the lowest numbers first. */
public final class NumberRanges {
    /** The first and the last number of each range, in ascending order. */
    private final long[] bounds;

    private NumberRanges(long[] bounds) {
        this.bounds = bounds;
    }

    public static NumberRanges of(LongStream numbers) {
        long[] sorted = numbers.sorted().toArray();
        LongStream.Builder bounds = LongStream.builder();
        for (int i = 0; i < sorted.length; i++) {
            bounds.add(sorted[i]);
            while (i + 1 < sorted.length && sorted[i + 1] - sorted[i] <= 1) {
                i++;
            }
            bounds.add(sorted[i]);
        }
        return new NumberRanges(bounds.build().toArray());
    }

    /** Reads what {@link #toString} writes. */
    public static NumberRanges parse(String text) {
        List<Long> bounds = new ArrayList<>();
        long highest = 0;
        for (String range : text.isBlank() ? new String[0] : text.split(",", -1)) {
            String[] ends = range.strip().split("-", 2);
            long first = number(ends[0]);
            long last = number(ends[ends.length - 1]);
            if (first <= highest || last < first) {
                throw new IllegalArgumentException("The numbers must be like 3-7,9, with the lowest first");
            }
            bounds.addAll(List.of(first, last));
            highest = last;
        }
        return new NumberRanges(bounds.stream().mapToLong(Long::longValue).toArray());
    }

    /** How many numbers there are. */
    public long count() {
        long count = 0;
        for (int i = 0; i < bounds.length; i += 2) {
            count += bounds[i + 1] - bounds[i] + 1;
        }
        return count;
    }

    public boolean contains(long number) {
        int found = Arrays.binarySearch(bounds, number);
        return found >= 0 || (-found - 1) % 2 == 1;
    }

    /** The lowest number; 0 if there is none. */
    public long first() {
        return bounds.length == 0 ? 0 : bounds[0];
    }

    /** The highest number; 0 if there is none. */
    public long last() {
        return bounds.length == 0 ? 0 : bounds[bounds.length - 1];
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NumberRanges ranges && Arrays.equals(bounds, ranges.bounds);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bounds);
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(",");
        for (int i = 0; i < bounds.length; i += 2) {
            text.add(bounds[i] + (bounds[i] == bounds[i + 1] ? "" : "-" + bounds[i + 1]));
        }
        return text.toString();
    }

    /** 0, which no message has, if the text is no number. */
    private static long number(String text) {
        return text.matches("\\d{1,18}") ? Long.parseLong(text) : 0;
    }
}
