// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.mappings;

import io.xiheader.header.InterfaceName;
import io.xiheader.internal.importer.directory.Directory;
import io.xiheader.internal.importer.directory.Gap;
import io.xiheader.internal.importer.directory.ImportReport;
import io.xiheader.internal.importer.directory.NotCarriedOver;
import io.xiheader.internal.importer.directory.Pi;
import io.xiheader.internal.importer.directory.Repository;
import io.xiheader.internal.importer.output.EndpointUri;
import io.xiheader.internal.importer.output.OutputFolder;
import io.xiheader.internal.importer.output.Placeholders;
import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingResource;
import io.xiheader.internal.mapping.loader.ModuleMappings;
import io.xiheader.internal.rules.YamlWriter;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.w3c.dom.Element;

/** Writes operation mappings as the files that {@code xiheader:map} runs. Their programs come with them. */
public final class OperationMappings {
    /**
     * A mapping that has been written, and that loads.
     *
     * @param split the receiver interfaces of the messages that it makes; none if it makes one
     */
    public record Written(String endpoint, List<InterfaceName> split) {}

    private final Directory directory;
    private final OutputFolder folder;
    private final Placeholders placeholders;
    private final Programs programs;
    private final Set<String> loaded = new HashSet<>();
    private final Set<InterfaceName> used = new HashSet<>();

    public OperationMappings(Directory directory, OutputFolder folder, Placeholders placeholders) {
        this.directory = directory;
        this.folder = folder;
        this.placeholders = placeholders;
        this.programs = new Programs(directory.repository, folder);
    }

    public boolean has(Pi.Mapping use) {
        return directory.repository.has("MAPPING", use.name());
    }

    /**
     * Writes the mapping with the parameters of one use.
     *
     * @param user tells this use from others, whose secrets may differ
     * @throws IllegalArgumentException with the reason, if it would not run as in PI
     */
    public Written write(Pi.Mapping use, Object user) {
        used.add(use.name());
        try {
            Repository.Item item = directory.repository.get("MAPPING", use.name(), "operation mapping");
            if (!use.otherParameters().isEmpty()) {
                throw new NotCarriedOver(
                        "its parameters " + use.otherParameters() + " are neither constants nor channels");
            }
            List<Programs.Step> steps = new ArrayList<>();
            List<InterfaceName> split = split(item);
            Map<String, String> parameters = new TreeMap<>(use.parameters());
            use.channels().forEach((name, channel) -> parameters.put(name, channel.name()));
            String path = file(item, parameters, split, steps);
            check(steps, parameters);
            load(path, parameters);
            EndpointUri endpoint = new EndpointUri("xiheader:map:file:" + path);
            parameters.keySet().stream()
                    .filter(EndpointUri::isSecret)
                    .forEach(name -> endpoint.raw(
                            name,
                            placeholders.of(
                                    "parameter",
                                    use.name().name() + "." + name,
                                    List.of(user, use.name(), name),
                                    "The parameter " + name + " of the mapping "
                                            + use.name().name() + ". It seems to be a secret, so it was not copied.")));
            use.channels().values().stream()
                    .distinct()
                    .forEach(channel -> endpoint.raw(
                            "lookup." + channel.name(),
                            placeholders.of(
                                    "lookup",
                                    channel.name(),
                                    channel,
                                    "The Camel endpoint that answers in place of the look-up channel " + channel
                                            + ".")));
            return new Written(endpoint.toString(), split);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes the mappings that no configuration uses, as far as the exports hold their parts. */
    public void writeUnused(ImportReport report) throws IOException {
        for (String type : List.of("MAPPING", "XI_TRAFO")) {
            for (Repository.Item item : directory.repository.all(type)) {
                try {
                    if (type.equals("XI_TRAFO") && !isStep(item)) {
                        report.add(
                                Gap.UNUSED_MAPPING,
                                Programs.FOLDER + "/" + programs.graphical(item).program(),
                                "");
                    } else if (type.equals("MAPPING") && !used.contains(item.name())) {
                        report.add(Gap.UNUSED_MAPPING, file(item, Map.of(), split(item), new ArrayList<>()), "");
                    }
                } catch (IllegalArgumentException e) {
                    report.add(Gap.UNUSED_MAPPING, item.name().name(), "not complete, since " + e.getMessage());
                }
            }
        }
    }

    private boolean isStep(Repository.Item mapping) {
        return directory.repository.all("MAPPING").stream()
                .flatMap(operation -> operation.links().stream())
                .anyMatch(link -> link.type().equals("XI_TRAFO") && link.name().equals(mapping.name()));
    }

    private static List<InterfaceName> split(Repository.Item item) throws IOException {
        Element content = RepositoryXml.content(item);
        if (RepositoryXml.all(content, "property").stream()
                .anyMatch(binding -> !binding.getTextContent().strip().equals(binding.getAttribute("name")))) {
            throw new NotCarriedOver("it binds parameters in a form that is not understood; write its bindings");
        }
        String multiplicity = RepositoryXml.text(content, "Multiplicity");
        if (item.links("OUTBOUND_IF").size() > 1 || !multiplicity.matches("|1:.*")) {
            throw new NotCarriedOver("it merges several messages");
        }
        return multiplicity.matches("|1:1")
                ? List.of()
                : item.links("INBOUND_IF").stream().map(Repository.Link::name).toList();
    }

    /** Writes the file, and adds its programs to the steps. Each set of parameters has a file of its own. */
    private String file(
            Repository.Item item, Map<String, String> parameters, List<InterfaceName> split, List<Programs.Step> steps)
            throws IOException {
        if (item.links("REQUEST_TRAFO").isEmpty()) {
            throw new NotCarriedOver("it was exported without its steps");
        }
        StringBuilder yaml =
                new StringBuilder("operationMapping: " + quoted(item.name().name()) + "\n");
        section(
                yaml,
                "parameters",
                new TreeMap<>(parameters)
                        .entrySet().stream()
                                .filter(each -> !EndpointUri.isSecret(each.getKey()))
                                .map(each -> quoted(each.getKey()) + ": " + quoted(each.getValue())));
        for (String role : List.of("REQUEST", "RESPONSE", "FAULT")) {
            List<String> lines = new ArrayList<>();
            for (Repository.Link link : item.links(role + "_TRAFO")) {
                if (!link.type().equals("MAP_IDENTY_PROG")) {
                    Programs.Step step = programs.write(link);
                    steps.add(step);
                    lines.add(
                            role.equals("FAULT")
                                    ? "- {program: " + quoted(step.program()) + ", root: "
                                            + quoted(faultRoot(item, link)) + "}"
                                    : "- " + quoted(step.program()));
                }
            }
            section(yaml, role.toLowerCase(Locale.ROOT), lines.stream());
        }
        section(
                yaml,
                "jars",
                steps.stream().flatMap(step -> step.jars().stream()).distinct().map(jar -> "- " + quoted(jar)));
        section(
                yaml,
                "split",
                split.stream()
                        .map(name -> "- {interface: " + quoted(name.name()) + ", namespace: " + quoted(name.namespace())
                                + "}"));
        String path =
                folder.pathFor(Programs.FOLDER, item.name().name(), ".yaml", List.of(item.name(), yaml.toString()));
        folder.write(path, yaml.toString());
        return path;
    }

    /** The root of the receiver's fault that a program maps. Empty, for all faults, if there is only one. */
    private static String faultRoot(Repository.Item item, Repository.Link program) {
        if (item.links("FAULT_IN_MES").size() <= 1) {
            return "";
        }
        return item.links("FAULT_IN_MES").stream()
                .filter(fault ->
                        fault.position() == program.position() && fault.type().equals("ifmfaultm"))
                .map(fault -> fault.part(0))
                .findFirst()
                .orElseThrow(
                        () -> new NotCarriedOver("the export does not tell which fault " + program.part(0) + " maps"));
    }

    private void check(List<Programs.Step> steps, Map<String, String> parameters) {
        for (Programs.Step step : steps) {
            for (String parameter : step.parameters()) {
                if (!parameters.containsKey(parameter)) {
                    throw new NotCarriedOver(
                            step.program() + " reads the parameter " + parameter + ", which gets no value");
                }
            }
            if (step.readsValueMappings() && directory.valueGroups.isEmpty()) {
                throw new NotCarriedOver(step.program() + " reads value mappings, and the export has none");
            }
        }
    }

    /** One mapping that does not load would keep the whole folder from starting. */
    private void load(String path, Map<String, String> parameters) throws IOException {
        try {
            if (!loaded.contains(path)) {
                new ModuleMappings()
                        .load(new MappingResource(
                                folder.resolve(path).toUri(),
                                parameters,
                                Thread.currentThread().getContextClassLoader()));
                loaded.add(path);
            }
        } catch (MappingException e) {
            String reason = String.valueOf(e.getMessage()).replace(folder.resolve("") + File.separator, "");
            throw new NotCarriedOver(path + " does not load: " + reason);
        }
    }

    private static void section(StringBuilder yaml, String key, Stream<String> lines) {
        String body = lines.map(line -> "  " + line + "\n").collect(Collectors.joining());
        yaml.append(body.isEmpty() ? "" : key + ":\n" + body);
    }

    private static String quoted(String text) {
        return YamlWriter.quoted(text);
    }
}
