// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical;

import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingResource;
import io.xiheader.internal.mapping.graphical.model.Brick;
import io.xiheader.internal.mapping.graphical.model.MappingDefinition;
import io.xiheader.internal.mapping.graphical.model.MappingFolder;
import io.xiheader.internal.mapping.graphical.model.ObjectLink;
import io.xiheader.internal.mapping.graphical.structure.FieldDeclaration;
import io.xiheader.internal.mapping.graphical.structure.SchemaStructure;
import java.io.IOException;
import java.text.SimpleDateFormat;
import java.util.Date;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import javax.xml.namespace.QName;

/** Makes source documents from a mapping's source schema, with the fields that the mapping reads. */
final class SampleDocuments {
    private final MappingDefinition definition;
    private final Map<String, Set<String>> children = new LinkedHashMap<>();
    private final Map<String, List<String>> values = new HashMap<>();
    private final Map<String, FieldDeclaration> roots = new HashMap<>();
    private final Random random = new Random(1);

    SampleDocuments(MappingDefinition definition, MappingFolder folder) throws IOException {
        this.definition = definition;
        definition.document().connected().forEach(field -> visit(field.input().brick(), List.of()));
        for (ObjectLink link : definition.sources()) {
            Optional<MappingResource> file =
                    folder.find(List.of(link.fileName(), link.fileName() + ".wsdl"), link.folder());
            if (file.isPresent()
                    && link.type().matches("xsd|wsdl")
                    && link.key().size() > 2) {
                try {
                    QName name = new QName(
                            link.key().size() > 3 ? link.key().get(3) : "",
                            link.key().get(2));
                    roots.put(name.getLocalPart(), SchemaStructure.root(file.get(), folder, name));
                } catch (MappingException e) {
                    System.out.println("No source schema: " + e.getMessage());
                }
            }
        }
    }

    /** Notes each source path, and values that suit the functions behind it. */
    private void visit(Brick brick, List<String> suitable) {
        if (brick instanceof Brick.Source source) {
            String parent = "";
            for (String step : source.path().substring(1).split("/", -1)) {
                children.computeIfAbsent(parent, key -> new LinkedHashSet<>()).add(step);
                parent += "/" + step;
            }
            if (!suitable.isEmpty()) {
                values.putIfAbsent(parent, suitable);
            }
        } else if (brick instanceof Brick.Call call) {
            call.arguments().forEach((pin, wire) -> visit(wire.brick(), suitable(call, pin, suitable)));
        }
    }

    @SuppressWarnings("JavaUtilDate")
    private static List<String> suitable(Brick.Call call, int pin, List<String> outer) {
        if (call.bindings().containsKey("iform")) {
            return List.of(new SimpleDateFormat(
                            call.bindings().get(pin == 0 ? "iform" : "oform").text(), Locale.US)
                    .format(new Date(1_700_000_000_000L)));
        }
        if (call.name().equals("FixValues") && call.bindings().containsKey("table")) {
            return List.copyOf(
                    new TreeSet<>(call.bindings().get("table").entries().keySet()));
        }
        if (call.name().matches("stringEquals|exists|length|greater|less|equalsA|startWith2|endWith")) {
            return List.of();
        }
        boolean condition = call.name().matches("not|and|or|equals|createIf")
                || (call.name().matches("iFS?") && pin == 1)
                || (call.name().endsWith("WithoutElse") && pin == 0);
        return condition
                ? List.of("true")
                : call.name().equals("substring") && outer.isEmpty() ? List.of("1".repeat(300)) : outer;
    }

    /** Each repeating element occurs so often, and each optional one is left out with this chance. */
    String next(int repeats, double leftOut) {
        StringBuilder xml = new StringBuilder();
        String root = children.getOrDefault("", Set.of("None")).iterator().next();
        element(root, "/" + root, roots.get(definition.resolve(root).getLocalPart()), repeats, leftOut, xml);
        return xml.toString();
    }

    private void element(
            String step, String path, FieldDeclaration declaration, int repeats, double leftOut, StringBuilder xml) {
        xml.append('<').append(step);
        if (path.lastIndexOf('/') == 0) {
            definition
                    .namespaces()
                    .forEach((prefix, uri) -> xml.append(
                            prefix.equals("xml") || uri.isEmpty() ? "" : " xmlns:" + prefix + "='" + uri + "'"));
        }
        Set<String> steps = children.getOrDefault(path, Set.of());
        steps.stream()
                .filter(each -> each.startsWith("@"))
                .forEach(each -> xml.append(" " + each.substring(1) + "=\"" + value(path + "/" + each) + "\""));
        List<String> elements =
                steps.stream().filter(each -> !each.startsWith("@")).toList();
        xml.append('>').append(elements.isEmpty() ? value(path) : "");
        List<FieldDeclaration> declared =
                declaration == null ? List.of() : declaration.children().get();
        for (String child : elements) {
            String name = definition.resolve(child).getLocalPart();
            FieldDeclaration own = declared.stream()
                    .filter(each -> each.name().getLocalPart().equals(name))
                    .findFirst()
                    .orElse(roots.get(name));
            int count = own == null
                    ? 1
                    : own.min() == 0 && random.nextDouble() < leftOut ? 0 : Math.min(own.max(), repeats);
            for (int i = 0; i < count; i++) {
                element(child, path + "/" + child, own, repeats, leftOut, xml);
            }
        }
        xml.append("</").append(step).append('>');
    }

    private String value(String path) {
        List<String> choices = values.getOrDefault(path, List.of("1"));
        return choices.get(random.nextInt(choices.size())).replace("&", "&amp;").replace("<", "&lt;");
    }
}
