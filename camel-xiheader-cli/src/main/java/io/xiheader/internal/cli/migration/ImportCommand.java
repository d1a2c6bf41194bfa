// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.migration;

import io.xiheader.internal.cli.io.BadInputException;
import io.xiheader.internal.cli.io.Terminal;
import io.xiheader.internal.importer.DirectoryImport;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code xiheader import}. */
@Command(
        name = "import",
        description =
                "Turns exports of PI's Integration Directory into a rules file on standard output, with a report on standard error.",
        footer = "%nExample: xiheader import exports/ > rules.yaml")
public final class ImportCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(
            paramLabel = "EXPORT",
            arity = "1..*",
            description =
                    "Read responses of the Directory API, .tpz file exports or cache dumps; or folders or zip archives of them.")
    List<Path> exports = List.of();

    @Override
    public Integer call() throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        DirectoryImport result;
        try (ProgressLine progress = new ProgressLine(err, ProgressLine::errorsGoToTerminal)) {
            result = DirectoryImport.of(exports, progress);
        }
        out.print(result.yaml());
        if (out.checkError()) {
            throw new BadInputException("the rules file could not be written to standard output");
        }
        result.report().forEach(line -> err.println(Terminal.line(line)));
        return 0;
    }
}
