// SPDX-License-Identifier: Apache-2.0
package io.xiheader.cli.directory;

import io.xiheader.cli.BadInputException;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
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
        Directory directory = new Directory();
        Report report = new Report();
        RuleSet rules;
        String yaml;
        try (Progress progress = new Progress(err, Progress::errorsGoToTerminal)) {
            new ExportFiles(new ExportDocuments(directory, report, progress), report).read(exports);
            if (directory.objects() == 0) {
                throw new BadInputException(nothingFound(directory, report));
            }
            progress.translating();
            Translation translation = new Translation(directory, report);
            rules = translation.translate();
            yaml = translation.toYaml(rules);
        }
        out.print(yaml);
        if (out.checkError()) {
            throw new BadInputException("the rules file could not be written to standard output");
        }
        report.print(err, directory, rules);
        return 0;
    }

    private String nothingFound(Directory directory, Report report) {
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
