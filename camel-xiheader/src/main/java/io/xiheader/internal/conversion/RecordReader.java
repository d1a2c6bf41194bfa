// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.conversion;

import io.xiheader.internal.text.Printable;
import io.xiheader.routing.Conversion;
import io.xiheader.routing.ConversionOption;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the records of a text, one after the other. */
final class RecordReader {
    private static final Pattern NUMBER = Pattern.compile("[+-]?\\d{1,40}(\\.\\d{1,40})?");

    /** Excel puts this line first to name the separator. */
    private static final Pattern SEPARATOR_LINE = Pattern.compile("\"?sep=.\"?");

    /** A value is null for a field that gets no element. */
    record TextRecord(RecordFormat format, List<@Nullable String> values, boolean startsRecordset) {}

    private final TextLines lines;
    private final List<RecordFormat> formats;
    private final List<FieldSplitter> splitters;
    private final List<Columns> columns;
    private final List<String> keys;
    private final String keyType;
    private final boolean hasKeys;
    private final Recordsets recordsets;

    /** The characters of a row that a spreadsheet has saved without any value. */
    private final String emptyRow;

    private List<String> header = List.of();
    private @Nullable String ahead;
    private long lastLine;

    RecordReader(Conversion conversion, TextLines lines) throws IOException {
        this.lines = lines;
        formats = RecordFormat.of(conversion);
        splitters =
                formats.stream().map(format -> new FieldSplitter(format, lines)).toList();
        columns = new ArrayList<>(formats.stream().map(Columns::inOrder).toList());
        keyType = keyType(conversion);
        keys = formats.stream()
                .map(format -> comparableKey(keyType, format.key))
                .toList();
        hasKeys = conversion.option(ConversionOption.KEY_FIELD).isPresent();
        recordsets = new Recordsets(
                formats, !conversion.option(ConversionOption.ORDER).orElse("").equals("variable"));
        emptyRow = formats.stream().map(format -> format.separator).collect(Collectors.joining());
        int skipped = conversion.option(ConversionOption.SKIP_LINES).orElse(0);
        String first = skipped == 0 ? lines.nextChecked() : lines.next();
        if (first != null && SEPARATOR_LINE.matcher(first).matches()) {
            skip(skipped);
        } else if (skipped > 0) {
            skip(skipped - 1);
        } else {
            ahead = first;
        }
        if (ConversionCheck.hasHeader(conversion)) {
            readHeader(conversion.option(ConversionOption.HEADER_TEXT).orElse(""));
        }
    }

    static String keyType(Conversion conversion) {
        return conversion.option(ConversionOption.KEY_TYPE).orElse("text");
    }

    /** A text that is the same for keys that count as equal. */
    static String comparableKey(String keyType, String key) {
        if (keyType.equals("number") && NUMBER.matcher(key).matches()) {
            return new BigDecimal(key).stripTrailingZeros().toPlainString();
        }
        return keyType.equals("ignoreCase") ? key.toLowerCase(Locale.ROOT) : key;
    }

    /** Null at the end. */
    @Nullable
    TextRecord next() throws IOException {
        String line = nextLine();
        if (line == null) {
            recordsets.end(lastLine);
            return null;
        }
        lastLine = lines.number();
        int type = hasKeys ? typeOf(line) : recordsets.expected();
        List<String> found = splitters.get(type).values(line);
        if (found.equals(header)) {
            throw ConversionException.inLine(lastLine, "repeats the header line");
        }
        List<@Nullable String> values = columns.get(type).arrange(found, lastLine);
        values.forEach(this::requireXmlText);
        return new TextRecord(formats.get(type), values, recordsets.add(type, lastLine));
    }

    private void skip(int count) throws IOException {
        int left = count;
        while (left > 0 && lines.next() != null) {
            left--;
        }
    }

    private void readHeader(String text) throws IOException {
        String line = nextLine();
        if (line == null) {
            return;
        }
        RecordFormat format = formats.get(0);
        header = splitters.get(0).values(line);
        if (text.isEmpty() && !format.isFixed()) {
            columns.set(0, Columns.named(format, header, lines.number()));
            return;
        }
        // A name may be cut to its field's length.
        boolean fits = text.isEmpty()
                ? Columns.plain(format.fields.get(0)).startsWith(Columns.plain(header.isEmpty() ? "" : header.get(0)))
                : Columns.plain(line).equals(Columns.plain(text));
        if (!fits) {
            throw ConversionException.inLine(
                    lines.number(),
                    "should be the header line, which starts with "
                            + Printable.shown(text.isEmpty() ? format.fields.get(0) : text, 40));
        }
    }

    /** The next line that holds anything. */
    private @Nullable String nextLine() throws IOException {
        String line = ahead == null ? lines.nextChecked() : ahead;
        ahead = null;
        while (line != null && isEmptyRow(line)) {
            line = lines.nextChecked();
        }
        return line;
    }

    private boolean isEmptyRow(String line) {
        return line.chars().allMatch(c -> Character.isWhitespace(c) || emptyRow.indexOf(c) >= 0);
    }

    private int typeOf(String line) throws IOException {
        for (int type = 0; type < formats.size(); type++) {
            if (comparableKey(keyType, splitters.get(type).key(line)).equals(keys.get(type))) {
                return type;
            }
        }
        throw ConversionException.inLine(
                lastLine,
                "has the key '" + Printable.shown(splitters.get(0).key(line), 20) + "'; expected one of "
                        + formats.stream().map(format -> format.key).collect(Collectors.joining(", ")));
    }

    private void requireXmlText(@Nullable String value) {
        for (int i = 0; value != null && i < value.length(); i++) {
            char c = value.charAt(i);
            if ((c < ' ' && c != '\t' && c != '\n') || c == '\uFFFE') {
                throw ConversionException.inLine(
                        lastLine,
                        String.format(Locale.ROOT, "holds the character U+%04X, which XML does not allow", (int) c));
            }
        }
    }
}
