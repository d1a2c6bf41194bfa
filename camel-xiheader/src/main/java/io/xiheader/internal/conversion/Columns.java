// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.conversion;

import io.xiheader.internal.text.Printable;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which of a line's values belongs to which field: as they come, or as a header line says. */
final class Columns {
    private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{N}]");

    private final RecordFormat format;
    private final int count;

    /** For each field its column, or -1. */
    private final int[] columnOfField;

    private Columns(RecordFormat format, int count, int[] columnOfField) {
        this.format = format;
        this.count = count;
        this.columnOfField = columnOfField;
    }

    static Columns inOrder(RecordFormat format) {
        int count = format.fields.size();
        return new Columns(format, count, IntStream.range(0, count).toArray());
    }

    /** Columns in any order. A name counts without its letter case, blanks and punctuation. */
    static Columns named(RecordFormat format, List<String> header, long line) {
        List<String> names = withoutEmptyEnd(header, 0);
        List<@Nullable String> open =
                new ArrayList<>(names.stream().map(Columns::plain).toList());
        int[] columns = new int[format.fields.size()];
        String missing = null;
        for (int field = 0; field < columns.length; field++) {
            columns[field] = open.indexOf(plain(format.fields.get(field)));
            if (columns[field] >= 0) {
                open.set(columns[field], null);
            } else if (missing == null) {
                missing = format.fields.get(field);
            }
        }
        boolean foundNone = IntStream.of(columns).allMatch(column -> column < 0);
        if (missing != null && (foundNone || format.missingFields.equals("error"))) {
            throw ConversionException.inLine(
                    line,
                    "should be the header line, but has no column " + missing
                            + otherSeparator(format, names, 1)
                                    .orElse(foundNone ? ". To pass over lines before it, use skipLines" : ""));
        }
        for (int column = 0; column < open.size(); column++) {
            if (open.get(column) != null && !format.ignoresAdditionalFields) {
                throw ConversionException.inLine(
                        line,
                        "has the column '" + Printable.shown(names.get(column), 40) + "', for which " + format.name
                                + " has no field; additionalFields: ignore would drop it");
            }
        }
        return new Columns(format, names.size(), columns);
    }

    /** A value for each field; null for one that gets no element. */
    List<@Nullable String> arrange(List<String> found, long line) {
        // A spreadsheet fills each row up to the longest.
        List<String> values = withoutEmptyEnd(found, count);
        if (values.size() > count && !format.ignoresAdditionalFields) {
            throw ConversionException.inLine(
                    line,
                    format.isFixed() ? "is longer than the lengths of " + format.name + " allow" : miscounted(values));
        }
        if (values.size() < count) {
            boolean strict = format.missingFields.equals("error");
            Optional<String> other = otherSeparator(format, values, strict ? 1 : count - 1);
            if (strict || other.isPresent()) {
                throw ConversionException.inLine(line, miscounted(values) + other.orElse(""));
            }
        }
        String absent = format.missingFields.equals("add") ? "" : null;
        List<@Nullable String> arranged = new ArrayList<>(columnOfField.length);
        for (int column : columnOfField) {
            arranged.add(column >= 0 && column < values.size() ? values.get(column) : absent);
        }
        if (format.keyIndex >= 0 && !format.keepKey) {
            arranged.set(format.keyIndex, null);
        }
        return arranged;
    }

    static String plain(String name) {
        return PUNCTUATION
                .matcher(Normalizer.normalize(name, Normalizer.Form.NFC))
                .replaceAll("")
                .toLowerCase(Locale.ROOT);
    }

    private String miscounted(List<String> values) {
        return "has " + values.size() + (values.size() == 1 ? " field" : " fields") + ", but " + format.name + " has "
                + count;
    }

    /** A hint for a line that has a usual separator this often, but not the right one. */
    private static Optional<String> otherSeparator(RecordFormat format, List<String> values, int times) {
        String all = String.join("", values);
        return Stream.of(";", "\t", "|", ",")
                .filter(other -> !format.isFixed() && !other.equals(format.separator))
                .filter(other -> (values.size() == 1 || times > 1)
                        && all.length() - all.replace(other, "").length() >= times)
                .findFirst()
                .map(other -> ". Its separator seems to be " + FieldSplitter.shown(other) + ", and not "
                        + FieldSplitter.shown(format.separator));
    }

    private static List<String> withoutEmptyEnd(List<String> values, int least) {
        int size = values.size();
        while (size > least && values.get(size - 1).isBlank()) {
            size--;
        }
        return values.subList(0, size);
    }
}
