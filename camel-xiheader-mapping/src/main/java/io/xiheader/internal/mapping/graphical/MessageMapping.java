// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical;

import io.xiheader.content.Content;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.mapping.Mapping;
import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingResource;
import io.xiheader.internal.mapping.MappingRun;
import io.xiheader.internal.mapping.graphical.model.Brick;
import io.xiheader.internal.mapping.graphical.model.FunctionLibrary;
import io.xiheader.internal.mapping.graphical.model.MappedField;
import io.xiheader.internal.mapping.graphical.model.MappingDefinition;
import io.xiheader.internal.mapping.graphical.model.MappingFolder;
import io.xiheader.internal.mapping.graphical.model.ObjectLink;
import io.xiheader.internal.mapping.graphical.output.TargetField;
import io.xiheader.internal.mapping.graphical.output.TargetWriter;
import io.xiheader.internal.mapping.graphical.queue.OpenCase;
import io.xiheader.internal.mapping.graphical.queue.QueueRun;
import io.xiheader.internal.mapping.graphical.source.SourceFields;
import io.xiheader.internal.mapping.graphical.udf.CompiledLibrary;
import io.xiheader.internal.mapping.program.ContextLoader;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A graphical message mapping. A run reads the source fields that it needs into compact columns, and then writes the
 * target while it pulls each value through its functions.
 */
public final class MessageMapping implements Mapping {
    private final Map<String, String> parameters;
    private final Map<OpenCase, String> readings;
    private final ClassLoader classLoader;
    private final SourceFields sources;
    private final List<CompiledLibrary> libraries;
    private final TargetField root;
    private final int fields;
    private final String description;

    private MessageMapping(MappingResource resource) throws IOException {
        parameters = resource.parameters();
        classLoader = resource.classLoader();
        readings = OpenCase.chosenBy(parameters);
        MappingDefinition definition = MappingDefinition.read(resource.read());
        refuseForeignStructures(definition);
        MappedField top = definition.document().children().stream()
                .filter(field -> field.connected().findAny().isPresent())
                .findFirst()
                .orElseThrow(() -> new MappingException("It lacks a target field with a mapping"));

        LoadProblems problems = new LoadProblems();
        TargetRoots structure = new TargetRoots(definition, new MappingFolder(resource));
        OutlineBuilder builder = new OutlineBuilder(definition, problems);
        TargetOutline outline = builder.build(structure.declaration(top), top);
        List<MappedField> connected = outline.connected().toList();
        BrickUsage usage = new BrickUsage(connected);
        UserLibraries userLibraries = new UserLibraries(definition, usage, resource, problems);
        sources = new SourceFields(definition::resolve);
        QueueRun trial = new QueueRun(new MappingRun(XiHeader.EMPTY), readings, parameters);
        TargetBinder binder = new TargetBinder(
                new QueuePlanner(sources, userLibraries, usage, connected, trial), definition.namespaces(), problems);
        root = binder.bind(outline);
        problems.throwIfAny();

        fields = binder.fields();
        libraries = userLibraries.all();
        MappingNeeds needs = MappingNeeds.of(definition, usage);
        description = "Message mapping of " + connected.size()
                + (connected.size() == 1 ? " target field" : " target fields")
                + line("Source", sources.roots().stream())
                + line("Target", Stream.of(outline.name() + ", from " + structure.origin()))
                + line("Standard functions", functions(usage, true).map(Brick.Call::name))
                + line(
                        "User functions",
                        functions(usage, false)
                                .flatMap(call -> userLibraries.of(call).library().function(call.name()).stream())
                                .map(FunctionLibrary.UserFunction::name))
                + line("Function libraries", needs.libraries().stream().map(ObjectLink::name))
                + line("Parameters", needs.parameters().stream())
                + line("Value mappings", needs.valueMappings().stream())
                + line(
                        "Readings",
                        readings.entrySet().stream().map(each -> each.getKey().option() + "=" + each.getValue()))
                + line("Never made, for want of a mapping of their own", builder.dropped().stream());
    }

    /**
     * Loads a {@code .mmap} or an ESR object, with its target's schema and its libraries.
     *
     * @throws MappingException naming what it lacks
     */
    public static Mapping load(MappingResource resource) throws IOException {
        return new MessageMapping(resource);
    }

    private static void refuseForeignStructures(MappingDefinition definition) {
        LoadProblems problems = new LoadProblems();
        Stream.concat(
                        definition.sources().stream().filter(link -> link.type().equals("json")),
                        definition.targets().stream().filter(link -> link.type().matches("json|edmx")))
                .forEach(link -> problems.add("It needs the " + link.type().toUpperCase(Locale.ROOT) + " structure "
                        + link.name() + ". Such structures are not PI's, and are not supported"));
        problems.throwIfAny();
    }

    private static Stream<Brick.Call> functions(BrickUsage usage, boolean standard) {
        return usage.calls().stream().filter(call -> call.library().equals(Brick.Call.STANDARD) == standard);
    }

    private static String line(String title, Stream<?> items) {
        String text = items.map(Object::toString)
                .distinct()
                .sorted(String.CASE_INSENSITIVE_ORDER)
                .collect(Collectors.joining(", "));
        return text.isEmpty() ? "" : "\n" + title + ": " + text;
    }

    @Override
    @SuppressWarnings("try") // the loader only has to be put back
    public void map(Content input, OutputStream output, MappingRun message) throws IOException {
        QueueRun run = new QueueRun(message, readings, parameters);
        sources.read(input, run);
        message.contentType("application/xml");
        try (ContextLoader unused = new ContextLoader(classLoader)) {
            libraries.forEach(library -> library.init(run));
            TargetWriter.write(root, fields, run, output);
            libraries.forEach(library -> library.cleanUp(run));
        }
    }

    @Override
    public String describe() {
        return description;
    }
}
