// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.rules;

import io.xiheader.internal.cli.io.InputFiles;
import io.xiheader.internal.cli.io.Terminal;
import io.xiheader.routing.Receiver;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "check", description = "Validates a rules file, conflicts between rules included.")
public final class CheckCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "RULES", description = "The rules file.")
    Path file;

    @Override
    public Integer call() throws IOException {
        RuleSet rules = InputFiles.rules(file);
        rules.endpoints().forEach(EndpointCheck::requireScheme);
        PrintWriter out = spec.commandLine().getOut();
        out.println(Terminal.line(file + " is valid: "
                + Terminal.count(
                        rules.receivers().stream()
                                .map(Receiver::name)
                                .distinct()
                                .count(),
                        "receiver",
                        "receivers")
                + ", "
                + Terminal.count(rules.routing().size(), "routing entry", "routing entries") + ", "
                + Terminal.count(rules.priorities().size(), "priority rule", "priority rules")));
        rules.todos().forEach(todo -> out.println(Terminal.line("To do: " + todo)));
        return 0;
    }
}
