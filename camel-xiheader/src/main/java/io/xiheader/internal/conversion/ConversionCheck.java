// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.conversion;

import io.xiheader.routing.Conversion;
import io.xiheader.routing.ConversionOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds what keeps a conversion from running. Reading a text needs more settings than writing one. */
public final class ConversionCheck {
    private ConversionCheck() {}

    /** The problems in either direction. Each continues a sentence that starts with the conversion's name. */
    public static List<String> forWriting(Conversion conversion) {
        List<String> problems = new ArrayList<>();
        List<RecordFormat> formats = RecordFormat.of(conversion);
        Set<String> names = new HashSet<>();
        for (RecordFormat format : formats) {
            if (!names.add(format.name)) {
                problems.add("lists the record " + format.name + " twice");
            }
            if (!format.isFixed() && format.separator.isEmpty()) {
                problems.add("needs a separator or lengths for " + format.name);
            }
            if (format.isFixed() && !format.fields.isEmpty() && format.fields.size() != format.lengths.size()) {
                problems.add("has " + format.fields.size() + " fields but " + format.lengths.size() + " lengths for "
                        + format.name);
            }
            if (format.lengths.stream().mapToLong(Integer::longValue).sum() > TextLines.MAX_RECORD) {
                problems.add("makes " + format.name + " longer than " + TextLines.MAX_RECORD + " characters");
            }
        }
        if (hasHeader(conversion) && formats.size() > 1) {
            problems.add("has several types of record, so it cannot have a header line");
        }
        return problems;
    }

    /** All that keeps it from reading a text. */
    public static List<String> forReading(Conversion conversion) {
        List<String> problems = forWriting(conversion);
        List<RecordFormat> formats = RecordFormat.of(conversion);
        if (conversion.option(ConversionOption.DOCUMENT).isEmpty()) {
            problems.add("needs document, the name of the root element");
        }
        String keyField = conversion.option(ConversionOption.KEY_FIELD).orElse("");
        Set<Object> keys = new HashSet<>();
        for (RecordFormat format : formats) {
            if (format.fields.isEmpty()) {
                problems.add("needs fields for " + format.name);
            } else if (keyField.isEmpty()) {
                if (!format.key.isEmpty()) {
                    problems.add("needs a keyField for the key of " + format.name);
                } else if (formats.size() > 1 && format.occurs == RecordFormat.ANY_NUMBER) {
                    problems.add("needs a keyField to tell " + format.name + " from the other records");
                }
            } else if (format.keyIndex < 0 || format.key.isEmpty()) {
                problems.add("needs the field " + keyField + " and a key in " + format.name);
            } else if (!keys.add(List.of(
                    RecordReader.comparableKey(RecordReader.keyType(conversion), format.key), format.keyIndex))) {
                problems.add("has the key " + format.key + " twice");
            }
            if (LineWriter.hasLineBreak(format.separator)) {
                problems.add(
                        "reads a record from one line, so the separator of " + format.name + " cannot be a line break");
            }
        }
        return problems;
    }

    static boolean hasHeader(Conversion conversion) {
        return conversion.option(ConversionOption.HEADER_LINE).orElse(false)
                || conversion.option(ConversionOption.HEADER_TEXT).isPresent();
    }

    static void require(List<String> problems) {
        if (!problems.isEmpty()) {
            throw new ConversionException("The conversion " + String.join(", and ", problems));
        }
    }
}
