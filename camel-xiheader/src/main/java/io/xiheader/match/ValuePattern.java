// SPDX-License-Identifier: Apache-2.0
package io.xiheader.match;

import java.util.ArrayList;
import java.util.List;

/**
 * An exact text, or a text with one {@code *} that stands for any text, the empty one too.
 *
 * @param prefix what a value starts with; all of it, if the pattern is exact
 * @param suffix what a value ends with; all of it, if the pattern is exact
 */
public record ValuePattern(String prefix, String suffix, boolean exact) {
    public static final ValuePattern ANY = new ValuePattern("", "", false);

    public static ValuePattern parse(String text) {
        int star = text.indexOf('*');
        if (star != text.lastIndexOf('*')) {
            throw new IllegalArgumentException("'" + text + "' has more than one *; a value may hold one");
        }
        return star < 0 ? exactly(text) : new ValuePattern(text.substring(0, star), text.substring(star + 1), false);
    }

    static ValuePattern exactly(String text) {
        return new ValuePattern(text, text, true);
    }

    public boolean matches(String value) {
        return exact
                ? value.equals(prefix)
                : value.length() >= prefix.length() + suffix.length()
                        && value.startsWith(prefix)
                        && value.endsWith(suffix);
    }

    boolean isAny() {
        return !exact && prefix.isEmpty() && suffix.isEmpty();
    }

    /** Whether this matches every value that the other does. */
    boolean covers(ValuePattern other) {
        return other.exact
                ? matches(other.prefix)
                : !exact && other.prefix.startsWith(prefix) && other.suffix.endsWith(suffix);
    }

    /** Whether some value matches both. */
    public boolean overlaps(ValuePattern other) {
        if (exact || other.exact) {
            return covers(other) || other.covers(this);
        }
        return (prefix.startsWith(other.prefix) || other.prefix.startsWith(prefix))
                && (suffix.endsWith(other.suffix) || other.suffix.endsWith(suffix));
    }

    /** The patterns that together match just what both do. {@code A*} and {@code *A} give {@code A*A} and {@code A}. */
    List<ValuePattern> intersection(ValuePattern other) {
        if (!overlaps(other)) {
            return List.of();
        }
        if (exact || other.exact) {
            return List.of(exact ? this : other);
        }
        String head = prefix.length() > other.prefix.length() ? prefix : other.prefix;
        String tail = suffix.length() > other.suffix.length() ? suffix : other.suffix;
        List<ValuePattern> pieces = new ArrayList<>(List.of(new ValuePattern(head, tail, false)));
        for (int shared = 1; shared <= Math.min(head.length(), tail.length()); shared++) {
            String value = head + tail.substring(shared);
            if (matches(value) && other.matches(value)) {
                pieces.add(exactly(value));
            }
        }
        return pieces;
    }

    String example() {
        return exact ? prefix : prefix + suffix;
    }

    @Override
    public String toString() {
        return exact ? prefix : prefix + "*" + suffix;
    }
}
