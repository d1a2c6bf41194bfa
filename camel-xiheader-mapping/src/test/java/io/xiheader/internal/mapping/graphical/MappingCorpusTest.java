// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.header.XiHeader;
import io.xiheader.internal.mapping.Mapping;
import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingResource;
import io.xiheader.internal.mapping.MappingRun;
import io.xiheader.internal.mapping.graphical.model.Brick;
import io.xiheader.internal.mapping.graphical.model.MappingDefinition;
import io.xiheader.internal.mapping.graphical.model.MappingFolder;
import io.xiheader.internal.mapping.graphical.model.MappingXml;
import io.xiheader.internal.mapping.graphical.structure.FieldDeclaration;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.w3c.dom.Element;

/**
 * Loads and runs other people's mappings, and prints the counts. The property names a folder that holds unpacked
 * archives of Cloud Integration, and ESR objects.
 */
@EnabledIfSystemProperty(named = "xiheader.mappings", matches = ".+")
class MappingCorpusTest {
    private final Map<String, Integer> counts = new TreeMap<>();

    @Test
    void everyMappingRunsInTheSchemasOrderOrNamesWhatItLacks() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of(System.getProperty("xiheader.mappings")))) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                if (file.toString().endsWith(".mmap")
                        || Pattern.compile("[<:](XiTrafo|mappingtool)[ >]")
                                .matcher(Files.readString(file, StandardCharsets.ISO_8859_1))
                                .find()) {
                    check(file);
                }
            }
        }
        counts.forEach((what, count) -> System.out.printf("%5d %s%n", count, what));
        assertThat(counts).containsKey("mappings that load");
    }

    private void check(Path file) throws IOException {
        count("mappings");
        Map<String, String> parameters = new HashMap<>();
        MappingResource resource =
                new MappingResource(file.toUri(), Map.of(), getClass().getClassLoader());
        Mapping mapping;
        try {
            mapping = MessageMapping.load(resource);
        } catch (MappingException e) {
            assertThat(e.getMessage()).as("%s", file).containsAnyOf("lacks", "needs");
            count(
                    "mappings refused: "
                            + kind(
                                    e,
                                    "Groovy",
                                    "JSON",
                                    "EDMX",
                                    "MetaData is empty",
                                    "lacks a target structure",
                                    "lacks the field",
                                    "not connected"),
                    file,
                    e);
            return;
        }
        count("mappings that load");
        MappingDefinition definition = MappingDefinition.read(resource.read());
        MappingFolder folder = new MappingFolder(resource);
        FieldDeclaration target = new TargetRoots(definition, folder)
                .declaration(definition.document().children().stream()
                        .filter(field -> field.connected().findAny().isPresent())
                        .findFirst()
                        .orElseThrow());
        MappingNeeds.of(resource.read()).parameters().forEach(name -> parameters.put(name, "1"));
        for (Brick.Call call : new BrickUsage(definition.document().connected().toList()).calls()) {
            if (call.name().matches("getProperty|getHeader")
                    && call.arguments().get(0).brick() instanceof Brick.Call name
                    && name.bindings().containsKey("value")) {
                parameters.put(name.bindings().get("value").text(), "1");
            }
        }
        SampleDocuments samples = new SampleDocuments(definition, folder);
        Map<String, List<String>> inputs = new LinkedHashMap<>();
        inputs.put("stored inputs", definition.testInputs());
        inputs.put("inputs with each field once", List.of(samples.next(1, 0)));
        inputs.put("inputs with repeats", List.of(samples.next(2, 0)));
        inputs.put("inputs with repeats and holes", List.of(samples.next(2, 0.2)));
        for (Map.Entry<String, List<String>> kind : inputs.entrySet()) {
            for (String input : kind.getValue()) {
                try {
                    MappingRun run = new MappingRun(XiHeader.EMPTY)
                            .parameters(parameters)
                            .valueMappings((from, value, to) -> Optional.of(value));
                    assertInOrder(
                            MappingXml.parse(
                                    Draft.run(mapping, run, input).getBytes(StandardCharsets.UTF_8), "The output"),
                            target,
                            file);
                    count(kind.getKey() + ": mapped");
                } catch (MappingException e) {
                    assertThat(e.getMessage()).as("%s", file).containsAnyOf("The target field", "The document");
                    count(
                            kind.getKey() + ": "
                                    + kind(
                                            e,
                                            "reading.missingContext",
                                            "reading.unequalContexts",
                                            "reading.",
                                            "must occur",
                                            "root element",
                                            "not well-formed"),
                            file,
                            e);
                }
            }
        }
    }

    private static void assertInOrder(Element element, FieldDeclaration declaration, Path file) {
        List<FieldDeclaration> declared = declaration.children().get();
        int at = 0;
        for (Element child : MappingXml.all(element, "*")) {
            while (at < declared.size() && !accepts(declared.get(at), child)) {
                at++;
            }
            assertThat(at).as("The place of %s in %s", child.getTagName(), file).isLessThan(declared.size());
            assertInOrder(child, declared.get(at), file);
        }
    }

    /** A stored tree declares each copy of a name apart, with the children that this copy has. */
    private static boolean accepts(FieldDeclaration declaration, Element element) {
        return declaration.kind() != FieldDeclaration.Kind.ATTRIBUTE
                && declaration.name().getLocalPart().equals(element.getLocalName())
                && declaration.children().get().stream()
                        .map(each -> each.name().getLocalPart())
                        .toList()
                        .containsAll(MappingXml.all(element, "*").stream()
                                .map(Element::getLocalName)
                                .toList());
    }

    private static String kind(MappingException e, String... kinds) {
        return Stream.of(kinds).filter(e.getMessage()::contains).findFirst().orElse("other");
    }

    private void count(String what, Path file, MappingException e) {
        count(what);
        System.out.println(what + " | " + file + " | " + e.getMessage().replace('\n', ' '));
    }

    private void count(String what) {
        counts.merge(what, 1, Integer::sum);
    }
}
