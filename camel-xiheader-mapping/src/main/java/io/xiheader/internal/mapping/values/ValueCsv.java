// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.values;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.ValueMappings.Identifier;
import io.xiheader.internal.mapping.values.ValueTable.Member;
import io.xiheader.internal.rules.YamlException;
import io.xiheader.internal.rules.YamlText;
import java.io.IOException;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads one CSV file of value mappings, as people and spreadsheets save it. The header row shows the separator. */
final class ValueCsv {
    private static final List<String> REQUIRED = List.of("group", "agency", "scheme", "value");
    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
    private static final int MAX_TITLE_ROWS = 30;
    /** What a spreadsheet makes of a long number, such as an EAN. Its digits are gone. */
    private static final Pattern ROUNDED = Pattern.compile("\\d[.,]\\d+E\\+\\d\\d");

    private final String name;
    private final CsvRecord header;
    private final List<String> columns;
    /** Whether blanks follow the separators, or align the columns. Otherwise a value's blanks are its own. */
    private final boolean padded;

    private ValueCsv(String name, CsvRecord header) {
        this.name = name;
        this.header = header;
        this.columns = columnsOf(header);
        this.padded = REQUIRED.stream()
                        .map(column -> header.getField(columns.indexOf(column)))
                        .filter(cell -> !cell.equals(trim(cell)))
                        .count()
                > 1;
        for (String column : List.of("group", "agency", "scheme", "value", "context")) {
            if (columns.indexOf(column) != columns.lastIndexOf(column)) {
                throw wrong(header, "the column " + column + " is there twice");
            }
        }
    }

    static Collection<Set<Member>> groups(String name, byte[] bytes) throws IOException {
        String text;
        try {
            text = ValueTable.composed(YamlText.decode(bytes).text());
        } catch (YamlException e) {
            throw new MappingException(
                    name + ", line " + e.line() + ": " + e.getMessage() + " (in Excel, as \"CSV UTF-8\")", e);
        }
        for (char separator : SEPARATORS) {
            try (CsvReader<CsvRecord> reader =
                    CsvReader.builder().fieldSeparator(separator).ofCsvRecord(text)) {
                Iterator<CsvRecord> rows = reader.iterator();
                for (int i = 0; i < MAX_TITLE_ROWS && rows.hasNext(); i++) {
                    CsvRecord row = rows.next();
                    if (columnsOf(row).containsAll(REQUIRED)) {
                        return new ValueCsv(name, row).groups(rows);
                    }
                }
            } catch (CsvParseException e) {
                throw new MappingException(name + ": " + e.getMessage(), e);
            }
        }
        throw new MappingException(name + ": no row names the columns " + String.join(", ", REQUIRED));
    }

    private Collection<Set<Member>> groups(Iterator<CsvRecord> rows) {
        Map<String, Set<Member>> groups = new LinkedHashMap<>();
        while (rows.hasNext()) {
            CsvRecord row = rows.next();
            long filled = row.getFields().stream()
                    .filter(cell -> !trim(cell).isEmpty())
                    .count();
            boolean comment = filled == 1 && row.getField(0).startsWith("#");
            if (filled == 0 || comment || columnsOf(row).equals(columns)) {
                continue;
            }
            if (row.getFields().stream()
                    .skip(header.getFieldCount())
                    .anyMatch(cell -> !trim(cell).isEmpty())) {
                throw wrong(row, "it has more cells than the header; put a value with a separator in quotes");
            }
            Identifier identifier =
                    new Identifier(trim(cell(row, "context")), required(row, "agency"), required(row, "scheme"));
            groups.computeIfAbsent(required(row, "group"), group -> new LinkedHashSet<>())
                    .add(new Member(identifier, value(row)));
        }
        return groups.values();
    }

    private String value(CsvRecord row) {
        if (columns.indexOf("value") >= row.getFieldCount()) {
            throw wrong(row, "it ends before the column value");
        }
        String value = padded ? trim(cell(row, "value")) : cell(row, "value");
        if (ROUNDED.matcher(value).matches()) {
            throw wrong(
                    row,
                    "a spreadsheet has rounded the value to " + value
                            + "; format the column as text, and enter it again");
        }
        if (value.contains("\n") || value.contains("\r")) {
            throw wrong(row, "the value runs over several lines; a quote may be unclosed");
        }
        if (padded && value.startsWith("\"")) {
            throw wrong(row, "a blank stands between the separator and a quote; remove it");
        }
        return value;
    }

    private String required(CsvRecord row, String column) {
        String text = trim(cell(row, column));
        if (text.isEmpty()) {
            throw wrong(row, column + " is empty; fill it in on every row");
        }
        return text;
    }

    private String cell(CsvRecord row, String column) {
        int index = columns.indexOf(column);
        return index < 0 || index >= row.getFieldCount() ? "" : row.getField(index);
    }

    private static List<String> columnsOf(CsvRecord row) {
        return row.getFields().stream()
                .map(cell -> trim(cell).toLowerCase(Locale.ROOT))
                .map(column -> column.equals("schema") ? "scheme" : column) // as Cloud Integration calls it
                .toList();
    }

    private static String trim(String cell) {
        return cell.replace('\u00A0', ' ').strip();
    }

    private MappingException wrong(CsvRecord row, String reason) {
        return new MappingException(name + ", line " + row.getStartingLineNumber() + ": " + reason);
    }
}
