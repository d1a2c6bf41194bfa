// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.conversion;

import io.xiheader.internal.text.Printable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Cuts the lines of one type of record into their values. */
final class FieldSplitter {
    private final RecordFormat format;
    private final Enclosure signs;
    private final TextLines lines;
    private final String end;

    private String line = "";
    private int position;
    private long firstLine;

    FieldSplitter(RecordFormat format, TextLines lines) {
        this.format = format;
        this.signs = format.enclosure;
        this.lines = lines;
        this.end = format.end.replaceAll("[\r\n]", "");
    }

    /** The key field of a line that may be of another type; empty if it has none. */
    String key(String text) throws IOException {
        List<String> values = split(text, format.keyIndex + 1, true);
        return values.size() > format.keyIndex
                ? signs.without(values.get(format.keyIndex).strip())
                : "";
    }

    /** The values of the record that starts with this line. What exceeds the fixed lengths is one more value. */
    List<String> values(String text) throws IOException {
        return split(text, Integer.MAX_VALUE, false);
    }

    private List<String> split(String text, int wanted, boolean tentative) throws IOException {
        line = text;
        position = text.startsWith(format.begin) ? format.begin.length() : 0;
        firstLine = lines.number();
        List<String> values = new ArrayList<>();
        if (format.isFixed()) {
            fixed(values, wanted, tentative);
        } else {
            separated(values, wanted, tentative);
        }
        if (format.trim) {
            values.replaceAll(String::strip);
        }
        return values;
    }

    /** Where the values of the current line stop. */
    private int limit() {
        return line.endsWith(end) ? Math.max(line.length() - end.length(), position) : line.length();
    }

    private void fixed(List<String> values, int wanted, boolean tentative) {
        int limit = limit();
        for (int length : format.lengths) {
            if (position >= limit || values.size() == wanted) {
                return;
            }
            int start = position;
            int width = 0;
            while (width < length && position < limit) {
                int character = line.codePointAt(position);
                width += format.width(character, lines.encoding());
                position += Character.charCount(character);
            }
            values.add(line.substring(start, position));
            boolean separated = line.startsWith(format.separator, position);
            boolean last = position >= limit || values.size() == format.lengths.size();
            if (!tentative && (width > length || !(separated || last))) {
                throw ConversionException.inLine(
                        firstLine,
                        "has " + (width > length ? "the middle of a character" : "no separator")
                                + " at the end of field " + values.size());
            }
            position += separated ? format.separator.length() : 0;
        }
        if (position < limit) {
            values.add(line.substring(position, limit));
        }
    }

    private void separated(List<String> values, int wanted, boolean tentative) throws IOException {
        long size = 0;
        while (values.size() < wanted) {
            int start = position;
            skipBlanks();
            if (signs.opensAt(line, position)) {
                String value = enclosed(tentative);
                values.add(value);
                size += value.length() + 1;
                skipBlanks();
            } else {
                int limit = Math.max(limit(), start);
                int next = line.indexOf(format.separator, start);
                position = next < 0 ? limit : Math.min(next, limit);
                values.add(line.substring(start, position));
                size += position - start + 1;
            }
            if (position >= limit()) {
                return;
            }
            if (!line.startsWith(format.separator, position)) {
                if (tentative) {
                    return;
                }
                throw ConversionException.inLine(
                        lines.number(),
                        "has '" + Printable.shown(line.substring(position, position + 1)) + "' after the closing "
                                + signs.close() + " at column " + (position + 1) + "; expected the separator "
                                + shown(format.separator));
            }
            position += format.separator.length();
            requireWithinLimit(size);
        }
    }

    /** Reads from an opening sign to its closing one, into further lines if need be. */
    private String enclosed(boolean tentative) throws IOException {
        StringBuilder value = new StringBuilder();
        long opened = lines.number();
        position += signs.open().length();
        while (true) {
            if (position >= line.length()) {
                if (tentative) {
                    return value.toString();
                }
                String next = value.length() > TextLines.MAX_RECORD ? null : lines.nextChecked();
                if (next == null) {
                    throw ConversionException.inLine(
                            opened, "opens a value with " + signs.open() + " that is not closed");
                }
                line = next;
                position = 0;
                value.append('\n');
            } else if (skip(signs.closeEscape())) {
                value.append(format.keepEnclosures ? signs.closeEscape() : signs.close());
            } else if (skip(signs.openEscape())) {
                value.append(format.keepEnclosures ? signs.openEscape() : signs.open());
            } else if (skip(signs.close())) {
                return format.keepEnclosures ? signs.open() + value + signs.close() : value.toString();
            } else {
                value.append(line.charAt(position++));
            }
        }
    }

    private boolean skip(String text) {
        boolean found = line.startsWith(text, position);
        position += found ? text.length() : 0;
        return found;
    }

    private void skipBlanks() {
        while (line.startsWith(" ", position) && !line.startsWith(format.separator, position)) {
            position++;
        }
    }

    private void requireWithinLimit(long size) {
        if (size > TextLines.MAX_RECORD) {
            throw ConversionException.inLine(
                    firstLine, "starts a record that is longer than " + TextLines.MAX_RECORD + " characters");
        }
    }

    static String shown(String separator) {
        return separator.equals("\t") ? "tab" : "'" + Printable.shown(separator) + "'";
    }
}
