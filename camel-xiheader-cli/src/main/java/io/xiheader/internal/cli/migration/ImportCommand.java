// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.migration;

import io.xiheader.internal.cli.io.BadInputException;
import io.xiheader.internal.cli.io.Terminal;
import io.xiheader.internal.cli.options.Libraries;
import io.xiheader.internal.importer.DirectoryImport;
import io.xiheader.internal.importer.FolderImport;
import io.xiheader.internal.importer.directory.ImportScope;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code xiheader import}. */
@Command(
        name = "import",
        description =
                "Turns PI's exports into a folder that runs. Without --out, it writes only the routing, as a rules file"
                        + " on standard output, with a report on standard error.",
        footer = "%nExample: xiheader import exports/ --out landscape")
public final class ImportCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(
            paramLabel = "EXPORT",
            arity = "1..*",
            description =
                    "Read responses of the Directory API, .tpz exports of the Directory and the Repository, or cache dumps; or folders or zip archives of them.")
    List<Path> exports = List.of();

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "A new or empty folder, for the rules, mappings, values and report.")
    @Nullable
    Path folder;

    @Option(
            names = "--only",
            paramLabel = "NAME",
            description = "Import only this sender (SERVICE or PARTY/SERVICE) or sender interface. May be repeated.")
    List<String> only = new ArrayList<>();

    @Mixin
    Libraries libraries = new Libraries();

    @Override
    public Integer call() throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        if (folder != null) {
            libraries.addToThread();
            FolderImport written;
            try (ProgressLine progress = new ProgressLine(err, ProgressLine::errorsGoToTerminal)) {
                written = FolderImport.of(exports, new ImportScope(only), folder, progress);
            }
            written.summary().forEach(out::println);
            out.println(Terminal.line("The report is in " + folder.resolve(FolderImport.REPORT)));
            return 0;
        }
        DirectoryImport result;
        try (ProgressLine progress = new ProgressLine(err, ProgressLine::errorsGoToTerminal)) {
            result = DirectoryImport.of(exports, new ImportScope(only), progress);
        }
        out.print(result.yaml());
        if (out.checkError()) {
            throw new BadInputException("the rules file could not be written to standard output");
        }
        result.report().forEach(line -> err.println(Terminal.line(line)));
        return 0;
    }
}
