// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.mapping;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.HeaderField;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.SubExchange;
import io.xiheader.internal.cli.io.BadInputException;
import io.xiheader.internal.cli.io.InputFiles;
import io.xiheader.internal.cli.io.Terminal;
import io.xiheader.internal.cli.options.CamelSettings;
import io.xiheader.internal.engine.Engines;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.message.XiDocuments;
import io.xiheader.internal.steps.mapping.MapStep;
import io.xiheader.internal.steps.mapping.MappingLibrary;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.apache.camel.CamelContext;
import org.apache.camel.support.DefaultExchange;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code xiheader map}. */
@Command(
        name = "map",
        description = "Writes a mapped document to standard output. Without FILE, loads the mapping and describes it.")
public final class MapCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(
            index = "0",
            paramLabel = "RESOURCE",
            description = "A stylesheet, a .mmap, an operation mapping, or class:NAME.")
    String mapping;

    @Parameters(index = "1", arity = "0..1", paramLabel = "FILE", description = "The document to map.")
    @Nullable
    Path file;

    @Option(names = "--param", paramLabel = "N=V", description = "A parameter of the mapping.")
    Map<String, String> parameters = new LinkedHashMap<>();

    @Option(
            names = "--header",
            paramLabel = "N=V",
            description = "A header field such as SenderService, or NAMESPACE^NAME of the dynamic configuration.")
    Map<String, String> fields = new LinkedHashMap<>();

    @Option(names = "--rules", paramLabel = "F", description = "The rules file that names the value mappings.")
    @Nullable
    Path rules;

    @Mixin
    CamelSettings settings;

    @Override
    public Integer call() throws IOException {
        String[] words = mapping.replaceFirst("^xiheader:map:", "").split("\\?", 2);
        String resource = words[0].matches("[A-Za-z]\\w+:.*") ? words[0] : "file:" + words[0];
        Map<String, String> all = new HashMap<>(MappingLibrary.parameters(words.length > 1 ? words[1] : null));
        all.putAll(parameters);
        XiHeader header = header();
        CamelContext context =
                rules == null ? settings.startContext() : settings.startContext(rules, InputFiles.rules(rules));
        try {
            MappingLibrary library = new MappingLibrary(context, () -> "");
            if (file == null) {
                spec.commandLine().getOut().println(Terminal.lines(library.describe(resource, all)));
            } else {
                map(new MapStep(Engines.of(context), library, "", resource, new HashMap<>(all)), context, header, file);
            }
        } finally {
            context.stop();
        }
        return 0;
    }

    private void map(MapStep step, CamelContext context, XiHeader header, Path document) throws IOException {
        try (SubExchange run = new SubExchange(new DefaultExchange(context));
                InputStream in = InputFiles.open(document)) {
            XiHeaders.set(run.message(), header);
            Bodies.set(run.message(), Bodies.spool(run.exchange()).add(in));
            try {
                step.process(run.exchange());
            } catch (XiException e) {
                throw new BadInputException(MapStep.explain(e), e);
            }
            Terminal.write(Bodies.of(run.message()));
            PrintWriter err = spec.commandLine().getErr();
            XiHeaders.of(run.message()).dynamicConfiguration().asMap().forEach((key, value) -> {
                if (!value.equals(fields.get(key))) {
                    err.println(Terminal.line("Sets " + key + " to " + value));
                }
            });
            XiDocuments.attachments(run.message())
                    .forEach(part -> err.println(Terminal.line("Attaches " + part.name())));
        }
    }

    private XiHeader header() {
        XiHeader.Builder header = XiHeader.builder();
        Map<String, String> dynamic = new LinkedHashMap<>();
        fields.forEach((name, value) -> {
            if (name.contains("^")) {
                dynamic.put(name, value);
            } else {
                header.set(
                        HeaderField.byName(name)
                                .orElseThrow(() -> new BadInputException("--header: '" + name
                                        + "' is no header field; expected NAMESPACE^NAME or one of "
                                        + HeaderField.ALL.stream()
                                                .map(HeaderField::parameter)
                                                .collect(Collectors.joining(", ")))),
                        value);
            }
        });
        return header.dynamicConfiguration(DynamicConfiguration.of(dynamic)).build();
    }
}
