// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.output;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import io.xiheader.internal.importer.directory.Gap;
import io.xiheader.internal.importer.directory.ImportReport;
import io.xiheader.internal.importer.directory.Pi;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Writes value mapping groups as the CSV file that the rules name. */
public final class ValueMappingsFile {
    public static final String NAME = "values.csv";

    private ValueMappingsFile() {}

    public static String of(Set<Pi.ValueGroup> groups, ImportReport report) throws IOException {
        StringWriter text = new StringWriter();
        Set<String> taken = new HashSet<>();
        try (CsvWriter csv =
                CsvWriter.builder().quoteStrategy(QuoteStrategies.ALWAYS).build(text)) {
            csv.writeRecord("group", "agency", "scheme", "value");
            for (Pi.ValueGroup group : groups.stream()
                    .sorted(Comparator.comparing(Pi.ValueGroup::name).thenComparing(Pi.ValueGroup::toString))
                    .toList()) {
                // PI tells groups apart by their ids. Here it is by their names, which must not pass for formulas.
                String base = group.name()
                        .replaceFirst("^(?![\\p{L}\\p{N}])", "group")
                        .replaceAll("\\p{Cc}", " ");
                String name = base;
                for (int number = taken.size(); !taken.add(name.toLowerCase(Locale.ROOT)); number++) {
                    name = base + " " + number;
                }
                for (Pi.ValueGroup.Member member : group.members()) {
                    csv.writeRecord(
                            name, member.agency().strip(), member.scheme().strip(), member.value());
                    if (Stream.of(member.agency(), member.scheme(), member.value())
                            .anyMatch(cell -> cell.matches("(?s)\\s*[=+@-].+"))) {
                        report.add(Gap.FORMULA, name, "");
                    }
                }
            }
        }
        return "\uFEFF" + text; // without the mark, Excel does not read UTF-8
    }
}
