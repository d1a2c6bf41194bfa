// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer;

import io.xiheader.internal.importer.directory.Directory;
import io.xiheader.internal.importer.directory.Gap;
import io.xiheader.internal.importer.directory.ImportException;
import io.xiheader.internal.importer.directory.ImportReport;
import io.xiheader.internal.importer.directory.ImportScope;
import io.xiheader.internal.importer.export.ExportDocuments;
import io.xiheader.internal.importer.export.ExportFiles;
import io.xiheader.internal.importer.output.Placeholders;
import io.xiheader.internal.importer.routing.DirectoryTranslator;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * The result of importing the routing alone, as one rules file.
 *
 * @param yaml the rules file
 * @param report lines for the user; they quote the exports, and so may hold control characters
 */
public record DirectoryImport(String yaml, List<String> report) {
    /** Hears how far an import has come. */
    public interface Listener {
        default void objectRead() {}

        default void translating() {}
    }

    /** Throws an {@link ImportException} if an export cannot be read, or none holds anything about routing. */
    public static DirectoryImport of(List<Path> exports, ImportScope scope, Listener listener) throws IOException {
        try (Directory directory = new Directory()) {
            ImportReport report = read(exports, directory, listener);
            if (directory.objects() == 0) {
                throw new ImportException(nothingFound(exports, directory, report));
            }
            scope.apply(directory, report);
            listener.translating();
            DirectoryTranslator translator = new DirectoryTranslator(directory, report, new Placeholders(), null);
            RuleSet rules = translator.translate();
            return new DirectoryImport(translator.toYaml(rules), report.lines(directory, rules, false));
        }
    }

    /** Fills the directory, and starts the report. */
    static ImportReport read(List<Path> exports, Directory directory, Listener listener) throws IOException {
        ImportReport report = new ImportReport();
        new ExportFiles(new ExportDocuments(directory, report, listener::objectRead), report).read(exports);
        directory.applySenderAgreements();
        return report;
    }

    static String nothingFound(List<Path> exports, Directory directory, ImportReport report) {
        StringJoiner text = new StringJoiner("\n");
        text.add(exports.stream().map(Path::toString).collect(Collectors.joining(", "))
                + ": no configuration, determination, receiver rule or party was found");
        if (!directory.otherObjects.isEmpty()) {
            text.add(
                    "It holds only objects of the types " + String.join(", ", directory.otherObjects.keySet())
                            + ". Export the integrated configurations from the Integration Directory, not from the Repository.");
        }
        report.items(Gap.LOG_MESSAGES).forEach(item -> text.add(item + "; read its LogMessageCollection"));
        report.items(Gap.SKIPPED_FILE).forEach(text::add);
        return text.toString();
    }
}
