// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.rules;

import io.xiheader.internal.cli.io.InputFiles;
import io.xiheader.internal.cli.io.Terminal;
import io.xiheader.internal.cli.options.CamelSettings;
import io.xiheader.internal.steps.mapping.MappingLibrary;
import io.xiheader.routing.Receiver;
import io.xiheader.rules.EndpointUse;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.camel.CamelContext;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "check",
        description = "Validates a rules file, conflicts between rules included, and loads its mappings and schemas.")
public final class CheckCommand implements Callable<Integer> {
    private static final Pattern TYPOGRAPHIC_QUOTE = Pattern.compile("[^#]*[:\\[,-]\\s*[\\u2018-\\u201E]");

    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "RULES", description = "The rules file.")
    Path file;

    @Mixin
    CamelSettings settings;

    @Override
    public Integer call() throws IOException {
        RuleSet rules = InputFiles.rules(file);
        rules.endpoints().forEach(EndpointCheck::requireScheme);
        CamelContext context = settings.newContext();
        EndpointCheck.requireNoEmptyPart(context, rules);
        List<String> warnings = new ArrayList<>(EndpointCheck.checkSources(context, rules));
        warnings.addAll(EndpointCheck.checkAttributes(rules));
        warnings.addAll(typographicQuotes());
        EndpointTrial.buildSources(context, rules.senders());
        EndpointTrial.buildEndpoints(context, rules.endpoints());
        List<EndpointUse> unchecked = new MappingLibrary(context, () -> "file:" + file).load(rules);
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
        warnings.forEach(warning -> out.println(Terminal.line("Warning: " + warning)));
        unchecked.forEach(
                use -> out.println(Terminal.line("Not loaded, since a placeholder has no value: " + use.owner())));
        return 0;
    }

    /** Word processors put these in. To YAML they are letters, so the value matches nothing. */
    private List<String> typographicQuotes() throws IOException {
        List<String> lines = InputFiles.text(file).lines().toList();
        return IntStream.range(0, lines.size())
                .filter(i -> TYPOGRAPHIC_QUOTE.matcher(lines.get(i)).lookingAt())
                .mapToObj(i -> "line " + (i + 1)
                        + " has typographic quotes, which count as part of the value; type \" instead")
                .toList();
    }
}
