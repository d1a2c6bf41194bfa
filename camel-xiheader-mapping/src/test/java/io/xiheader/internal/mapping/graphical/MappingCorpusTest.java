// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.header.XiHeader;
import io.xiheader.internal.mapping.Mapping;
import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingResource;
import io.xiheader.internal.mapping.MappingRun;
import io.xiheader.internal.mapping.graphical.model.Brick;
import io.xiheader.internal.mapping.graphical.model.MappedField;
import io.xiheader.internal.mapping.graphical.model.MappingDefinition;
import io.xiheader.internal.mapping.graphical.model.MappingFolder;
import io.xiheader.internal.mapping.graphical.model.MappingXml;
import io.xiheader.internal.mapping.graphical.structure.FieldDeclaration;
import io.xiheader.internal.mapping.graphical.structure.StoredStructure;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

/**
 * Loads and runs other people's mappings, and prints the counts. The property names a folder that holds unpacked
 * archives of Cloud Integration, and ESR objects.
 */
@EnabledIfSystemProperty(named = "xiheader.mappings", matches = ".+")
class MappingCorpusTest {
    private final Map<String, Integer> counts = new TreeMap<>();

    /** Sets the counts of mappings that got a schema from this test apart. */
    private String group = "";

    @TempDir
    Path scratch;

    @Test
    void everyMappingRunsInTheSchemasOrderOrNamesWhatItLacks() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of(System.getProperty("xiheader.mappings")))) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                if (file.toString().endsWith(".mmap")
                        || Pattern.compile("[<:]mappingtool[ >]|(?s)xiObj.*:XiTrafo ")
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
                                    "not connected",
                                    "lacks the file",
                                    "lacks a target field"),
                    file,
                    e);
            if (e.getMessage().contains("lacks a target structure")) {
                group = "with a schema made from their paths, ";
                check(withSchema(file));
                group = "";
            }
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
        if (!definition.program().isEmpty() && !mapping.describe().contains("the tree stored")) {

            assertThat(outline(definition, StoredStructure.of(definition).orElseThrow()))
                    .as("%s", file)
                    .isEqualTo(outline(definition, target));

            count("mappings whose schema gives the same nodes and occurrences as the tree that PI stored");
        }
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
                                            "reading.emptyParent",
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

    private static List<String> outline(MappingDefinition definition, FieldDeclaration root) {
        return lines(new OutlineBuilder(definition, new LoadProblems())
                        .build(root, definition.document().children().iterator().next()))
                .toList();
    }

    private static Stream<String> lines(TargetOutline node) {
        return Stream.concat(
                Stream.of(node.path() + " " + node.declaration().min() + " "
                        + Math.min(node.declaration().max(), 100_000)),
                node.children().stream().flatMap(MappingCorpusTest::lines));
    }

    /** A definition without its object has no structure. One is made up, so that its functions can run. */
    private Path withSchema(Path file) throws IOException {
        Path folder = Files.createTempDirectory(scratch, "");
        Draft draft = new Draft(folder);
        draft.file(
                        "out.xsd",
                        Draft.schema(MappingDefinition.read(Files.readAllBytes(file)).document().children().stream()
                                .map(root -> declare(List.of(root)))
                                .collect(Collectors.joining())))
                .file(
                        file.getFileName().toString(),
                        draft.xml(Files.readString(file).replaceFirst("^\\W*<\\?xml.*?\\?>", "")));
        return folder.resolve("mapping").resolve(file.getFileName());
    }

    private static String declare(List<MappedField> copies) {
        MappedField field = copies.get(0);
        if (field.isAttribute()) {
            return "<attribute name='" + field.localName() + "'/>";
        }
        Map<Boolean, String> content = copies.stream()
                .flatMap(copy -> copy.children().stream())
                .filter(child -> !child.isVariable())
                .collect(Collectors.groupingBy(MappedField::name, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .collect(Collectors.partitioningBy(
                        each -> each.get(0).isAttribute(),
                        Collectors.mapping(MappingCorpusTest::declare, Collectors.joining())));
        return "<element name='" + field.localName()
                + (field.input() == null && field.connected().findAny().isPresent()
                        ? "'"
                        : "' minOccurs='0' maxOccurs='unbounded'")
                + "><complexType><sequence>" + content.get(false) + "</sequence>" + content.get(true)
                + "</complexType></element>";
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
        System.out.println(group + what + " | " + file + " | " + e.getMessage().replace('\n', ' '));
    }

    private void count(String what) {
        counts.merge(group + what, 1, Integer::sum);
    }
}
