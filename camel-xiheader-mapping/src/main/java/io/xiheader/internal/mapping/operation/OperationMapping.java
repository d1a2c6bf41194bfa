// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.operation;

import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.MessageClass;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.content.SpooledOutput;
import io.xiheader.internal.content.XmlContent;
import io.xiheader.internal.mapping.Mapping;
import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingKind;
import io.xiheader.internal.mapping.MappingModule;
import io.xiheader.internal.mapping.MappingResource;
import io.xiheader.internal.mapping.MappingRun;
import io.xiheader.internal.mapping.SplitEnvelope;
import io.xiheader.internal.mapping.operation.OperationFile.Program;
import io.xiheader.internal.xml.Woodstox;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Runs programs in a row. The message's class tells whether those of the request, the response or the fault apply. */
public final class OperationMapping implements Mapping {
    private final OperationFile file;
    private final Map<Program, Mapping> compiled;

    private OperationMapping(OperationFile file, Map<Program, Mapping> compiled) {
        this.file = file;
        this.compiled = compiled;
    }

    public static OperationMapping load(MappingResource resource, MappingModule programs) throws IOException {
        OperationFile file = OperationFile.read(resource);
        ClassLoader loader = loaderOf(file, resource);
        Map<Program, Mapping> compiled = new HashMap<>();
        for (Program program : Stream.of(file.request(), file.response(), file.fault())
                .flatMap(List::stream)
                .distinct()
                .toList()) {
            Map<String, String> parameters = new HashMap<>(file.parameters());
            parameters.putAll(resource.parameters());
            parameters.putAll(program.parameters());
            try {
                MappingResource own = program.resource().startsWith(MappingKind.CLASS)
                        ? resource.at(URI.create(program.resource()))
                        : resource.resolve(program.resource());
                if (MappingKind.of(own) == MappingKind.OPERATION) {
                    throw new MappingException("An operation mapping cannot be a step of another");
                }
                compiled.put(program, programs.load(own.with(parameters, loader)));
            } catch (MappingException | IllegalArgumentException e) {
                throw new MappingException(program.resource() + ": " + e.getMessage(), e);
            }
        }
        return new OperationMapping(file, compiled);
    }

    private static ClassLoader loaderOf(OperationFile file, MappingResource resource) throws IOException {
        List<URL> jars = new ArrayList<>();
        for (String name : file.jars()) {
            MappingResource jar = resource.resolve(name);
            if (jar.file().isEmpty()) {
                throw new MappingException("jars must be files; put " + name + " on the class path instead");
            }
            jar.read(); // it must be there, and is watched from now on
            jars.add(jar.uri().toURL());
        }
        return jars.isEmpty()
                ? resource.classLoader()
                : new URLClassLoader(jars.toArray(URL[]::new), resource.classLoader());
    }

    @Override
    public boolean readsXml() {
        return false; // each step says so for itself
    }

    @Override
    public boolean mapsAnswers() {
        return !file.response().isEmpty() || !file.fault().isEmpty();
    }

    @Override
    public void map(Content input, OutputStream output, MappingRun run) throws IOException {
        MessageClass kind = run.header().messageClass();
        boolean splits =
                kind == MessageClass.APPLICATION_MESSAGE && !file.split().isEmpty();
        List<Program> steps = switch (kind) {
            case APPLICATION_MESSAGE -> file.request();
            case APPLICATION_RESPONSE -> file.response();
            case APPLICATION_ERROR -> faultSteps(input);
            default -> List.of();
        };
        Map<String, String> given = new HashMap<>(file.parameters());
        given.putAll(run.parameters());
        try (Spool spool = new Spool()) {
            Content document = input;
            if (splits) {
                Content xml = XmlContent.of(Documents.of(Part.of("", run.contentType(), input)));
                document = SpooledOutput.collect(spool, out -> SplitEnvelope.wrap(xml, out));
                run.contentType("application/xml");
            }
            for (Program step : steps) {
                document = apply(step, document, given, run, spool);
            }
            try (InputStream in = document.open()) {
                in.transferTo(output);
            }
        }
        run.split(splits ? file.split() : List.of());
    }

    private Content apply(Program step, Content input, Map<String, String> given, MappingRun run, Spool spool)
            throws IOException {
        try {
            Map<String, String> visible = new HashMap<>(given);
            visible.putAll(run.outputParameters());
            Map<String, String> parameters = new HashMap<>(visible);
            parameters.putAll(step.parameters());
            step.bindings()
                    .forEach((own, source) -> parameters.put(
                            own,
                            Optional.ofNullable(visible.get(source))
                                    .orElseThrow(() -> new MappingException("The parameter " + source
                                            + " has no value. Add " + source + "=VALUE to the mapping's URI"))));
            run.parameters(parameters);
            return SpooledOutput.collect(
                    spool, out -> run.apply(Objects.requireNonNull(compiled.get(step)), input, out));
        } catch (MappingException e) {
            throw new MappingException(step.resource().replaceFirst(".*/", "") + ": " + e.getMessage(), e);
        }
    }

    private List<Program> faultSteps(Content fault) throws IOException {
        if (file.fault().stream().allMatch(step -> step.root().isEmpty())) {
            return file.fault();
        }
        try (InputStream in = fault.open()) {
            XMLStreamReader reader = Woodstox.inputFactory(Map.of()).createXMLStreamReader(in);
            while (!reader.isStartElement()) {
                reader.next();
            }
            String root = reader.getLocalName();
            return file.fault().stream()
                    .filter(step -> step.root().isEmpty() || step.root().equals(root))
                    .toList();
        } catch (XMLStreamException e) {
            throw new MappingException("The fault is not well-formed XML: " + Woodstox.reason(e), e);
        }
    }

    @Override
    public String describe() {
        return "Operation mapping " + file.name()
                + describe("Request", file.request())
                + describe("Response", file.response())
                + describe("Fault", file.fault())
                + IntStream.range(0, file.split().size())
                        .mapToObj(i -> "\nMessage" + (i + 1) + " goes to "
                                + file.split().get(i))
                        .collect(Collectors.joining());
    }

    private String describe(String role, List<Program> steps) {
        return steps.stream()
                .map(step -> "\n" + role + ": " + step.resource() + "\n"
                        + Objects.requireNonNull(compiled.get(step))
                                .describe()
                                .indent(2)
                                .stripTrailing())
                .collect(Collectors.joining());
    }
}
