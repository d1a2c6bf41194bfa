// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer;

import io.xiheader.internal.importer.channels.ChannelTranslator;
import io.xiheader.internal.importer.directory.Directory;
import io.xiheader.internal.importer.directory.Gap;
import io.xiheader.internal.importer.directory.ImportException;
import io.xiheader.internal.importer.directory.ImportReport;
import io.xiheader.internal.importer.directory.ImportScope;
import io.xiheader.internal.importer.mappings.InterfaceSchemas;
import io.xiheader.internal.importer.mappings.OperationMappings;
import io.xiheader.internal.importer.output.OutputFolder;
import io.xiheader.internal.importer.output.Placeholders;
import io.xiheader.internal.importer.output.ValueMappingsFile;
import io.xiheader.internal.importer.routing.DirectoryTranslator;
import io.xiheader.internal.importer.routing.RunnableParts;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The result of importing exports into a folder that runs.
 *
 * @param summary the report's first lines
 */
public record FolderImport(List<String> summary) {
    public static final String RULES = "rules.yaml";
    public static final String VALUES = "values.properties";
    public static final String REPORT = "report.txt";

    /** Throws an {@link ImportException} if the folder is not empty, or an export cannot be read. It then writes nothing. */
    public static FolderImport of(List<Path> exports, ImportScope scope, Path out, DirectoryImport.Listener listener)
            throws IOException {
        OutputFolder folder = new OutputFolder(out);
        try (Directory directory = new Directory()) {
            ImportReport report = DirectoryImport.read(exports, directory, listener);
            if (directory.objects() == 0
                    && directory.valueGroups.isEmpty()
                    && Stream.of("MAPPING", "XI_TRAFO")
                            .allMatch(type -> directory.repository.all(type).isEmpty())) {
                throw new ImportException(DirectoryImport.nothingFound(exports, directory, report));
            }
            listener.translating();
            return write(directory, scope, report, folder);
        } catch (IOException | RuntimeException e) {
            folder.discard();
            throw e;
        }
    }

    private static FolderImport write(Directory directory, ImportScope scope, ImportReport report, OutputFolder folder)
            throws IOException {
        Placeholders placeholders = new Placeholders();
        RunnableParts parts = new RunnableParts(
                new ChannelTranslator(directory, placeholders),
                new OperationMappings(directory, folder, placeholders),
                new InterfaceSchemas(directory.repository, folder, placeholders));
        scope.apply(directory, report);
        DirectoryTranslator translator = new DirectoryTranslator(directory, report, placeholders, parts);
        RuleSet rules = translator.translate();
        if (scope.isAll()) {
            parts.mappings().writeUnused(report);
            directory.unusedChannels().forEach(key -> report.add(Gap.UNUSED, "the channel " + key, ""));
        }
        if (!directory.valueGroups.isEmpty()) {
            folder.write(ValueMappingsFile.NAME, ValueMappingsFile.of(directory.valueGroups, report));
        }
        Set<String> open = placeholders.keysIn(rules.toYaml());
        List<String> summary = report.summary(rules, open.size());
        folder.write(VALUES, placeholders.toProperties(open));
        folder.write(
                REPORT,
                Stream.of(summary, List.of(""), report.lines(directory, rules, true))
                        .flatMap(List::stream)
                        .map(line -> line.replaceAll("\\p{Cc}", " ") + "\n")
                        .collect(Collectors.joining()));
        folder.write(RULES, translator.toYaml(rules));
        return new FolderImport(summary);
    }
}
