// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.conversion;

import io.xiheader.routing.Conversion;
import io.xiheader.routing.ConversionOption;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Writes records as lines. It refuses a value that would shift the fields after it, or start a line of its own. */
final class LineWriter {
    private final Conversion conversion;
    private final Charset encoding;
    private final Writer out;
    private boolean headerIsDue;
    private long number;

    LineWriter(Conversion conversion, OutputStream out, Charset encoding) {
        this.conversion = conversion;
        this.encoding = encoding;
        this.out = new OutputStreamWriter(out, encoding.newEncoder());
        this.headerIsDue = ConversionCheck.hasHeader(conversion);
    }

    static boolean hasLineBreak(String text) {
        return text.indexOf('\n') >= 0 || text.indexOf('\r') >= 0;
    }

    /** Writes the values of a record's elements: in the order of the format's fields, or else as they come. */
    void write(RecordFormat format, List<String> names, List<String> values) throws IOException {
        List<String> fields = format.fields.isEmpty() ? names : format.fields;
        writeHeader(format, fields);
        number++;
        emit(
                format,
                line(format, fields, format.fields.isEmpty() ? values : byName(format, names, values), format.tooLong));
    }

    /** A document without records still gets its header line, if the conversion knows that. */
    void finish(RecordFormat first) throws IOException {
        if (!first.fields.isEmpty()
                || conversion.option(ConversionOption.HEADER_TEXT).isPresent()) {
            writeHeader(first, first.fields);
        }
        out.flush();
    }

    private void writeHeader(RecordFormat format, List<String> names) throws IOException {
        if (headerIsDue) {
            headerIsDue = false;
            String lineEnd = format.end.endsWith("\r\n") ? "\r\n" : "\n";
            String header = conversion
                    .option(ConversionOption.HEADER_TEXT)
                    .map(text -> text + lineEnd)
                    .orElseGet(() -> line(format, names, names, "cut"));
            boolean blankLine =
                    conversion.option(ConversionOption.BLANK_LINE_AFTER_HEADER).orElse(false);
            emit(format, blankLine ? header + lineEnd : header);
        }
    }

    private List<String> byName(RecordFormat format, List<String> names, List<String> values) {
        List<String> arranged = new ArrayList<>(Collections.nCopies(format.fields.size(), ""));
        if (format.keyIndex >= 0) {
            arranged.set(format.keyIndex, format.key);
        }
        List<String> open = new ArrayList<>(format.fields);
        for (int i = 0; i < names.size(); i++) {
            // Elements usually come in the fields' order.
            int field = i < open.size() && open.get(i).equals(names.get(i)) ? i : open.indexOf(names.get(i));
            if (field >= 0) {
                open.set(field, "");
                arranged.set(field, values.get(i));
            } else if (!format.ignoresAdditionalFields) {
                throw problem(
                        format,
                        "has an element " + names.get(i)
                                + " for which no field is left; additionalFields: ignore would drop it");
            }
        }
        return arranged;
    }

    private String line(RecordFormat format, List<String> names, List<String> values, String tooLong) {
        int count = values.size();
        if (format.isFixed() && count > format.lengths.size()) {
            if (!format.ignoresAdditionalFields) {
                throw problem(format, "has " + count + " fields, but lengths for " + format.lengths.size());
            }
            count = format.lengths.size();
        }
        StringBuilder line = new StringBuilder(format.begin);
        for (int i = 0; i < count; i++) {
            line.append(i == 0 ? "" : format.separator)
                    .append(
                            format.isFixed()
                                    ? padded(format, names.get(i), values.get(i), format.lengths.get(i), tooLong)
                                    : enclosed(format, names.get(i), values.get(i), count == 1));
        }
        return line.append(format.end).toString();
    }

    private String padded(RecordFormat format, String name, String value, int length, String tooLong) {
        if (hasLineBreak(value)) {
            throw problem(format, "has a line break in " + name);
        }
        int width = 0;
        int end = 0;
        while (end < value.length()) {
            int character = value.codePointAt(end);
            int more = format.width(character, encoding);
            if (width + more > length) {
                if (tooLong.equals("ignore")) {
                    return value;
                }
                if (tooLong.equals("error")) {
                    throw problem(format, "has a value in " + name + " that exceeds its length of " + length);
                }
                break;
            }
            width += more;
            end += Character.charCount(character);
        }
        return value.substring(0, end) + " ".repeat((length - width) / format.width(' ', encoding));
    }

    private String enclosed(RecordFormat format, String name, String given, boolean alone) {
        Enclosure signs = format.enclosure;
        Enclosure passing = signs.open().isEmpty() ? Enclosure.QUOTES : format.keepEnclosures ? signs : Enclosure.NONE;
        String value = format.escapesFormulas ? Formulas.asText(given, passing) : given;
        String recordEnd = format.end.strip();
        boolean breaksLine =
                hasLineBreak(value) || (!hasLineBreak(format.end) && !recordEnd.isEmpty() && value.contains(recordEnd));
        boolean separates = value.contains(format.separator);
        if (!signs.open().isEmpty()) {
            boolean needed = breaksLine || separates || value.contains(signs.open()) || value.contains(signs.close());
            return needed && !(format.keepEnclosures && signs.encloses(value)) ? signs.around(value) : value;
        }
        // PI writes no enclosures, so its mappings add quotes themselves, or put a whole line into one field.
        if ((breaksLine || (separates && !alone)) && !Enclosure.QUOTES.encloses(value)) {
            throw problem(
                    format,
                    "has " + (breaksLine ? "the end of a record" : "the separator") + " in " + name
                            + ", and the conversion has no enclosure");
        }
        return value;
    }

    private void emit(RecordFormat format, String line) throws IOException {
        try {
            out.write(line);
        } catch (CharacterCodingException e) {
            throw problem(format, "holds a character that " + encoding + " lacks");
        }
    }

    private ConversionException problem(RecordFormat format, String text) {
        return new ConversionException(
                (number == 0 ? "The header line" : "Record " + number + " (" + format.name + ")") + " " + text);
    }
}
