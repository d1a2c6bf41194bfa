// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.model;

import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.graphical.model.Brick.Binding;
import io.xiheader.internal.mapping.graphical.model.Brick.Wire;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;

/** Reads the target fields of one {@code transformation}, and the bricks that feed them. */
final class BrickReader {
    private final Map<String, Element> definitions = new HashMap<>();
    private final IdentityHashMap<Element, Brick> read = new IdentityHashMap<>();
    private final Set<Element> begun = Collections.newSetFromMap(new IdentityHashMap<>());

    private BrickReader() {}

    static MappedField read(Element transformation) {
        BrickReader reader = new BrickReader();
        MappedField document = new MappedField("", "");
        List<Element> targets = MappingXml.all(transformation, "brick");
        targets.forEach(reader::index);
        for (Element target : targets) {
            boolean disabled = MappingXml.all(target, "properties/property").stream()
                    .anyMatch(property -> property.getAttribute("name").equals("switchedOff")
                            && property.getTextContent().strip().equals("true"));
            document.descendant(target.getAttribute("path"))
                    .define(reader.arguments(target).get(0), disabled);
        }
        for (Element target : MappingXml.all(transformation, "mapping")) {
            document.descendant(target.getAttribute("destPath")).define(firstFormat(target), false);
        }
        return document;
    }

    /** Of the format before bricks, only direct connections are known. */
    private static @Nullable Wire firstFormat(Element target) {
        Element model = MappingXml.first(target, "model/link/model").orElse(null);
        if (model == null) {
            return null;
        }
        if (!model.getAttribute("classname").equals("NodeArgument")) {
            throw new MappingException(target.getAttribute("destPath")
                    + " uses a function in the format of XI 2.0. Save the mapping again in PI");
        }
        return new Wire(new Brick.Source(model.getAttribute("path"), model.getAttribute("context"), false), 0);
    }

    private void index(Element brick) {
        if (brick.hasAttribute("type") && brick.hasAttribute("object_uid")) {
            definitions.put(brick.getAttribute("object_uid"), brick);
        }
        MappingXml.all(brick, "arg/brick").forEach(this::index);
    }

    private Map<Integer, Wire> arguments(Element brick) {
        Map<Integer, Wire> arguments = new TreeMap<>();
        for (Element argument : MappingXml.all(brick, "arg")) {
            MappingXml.first(argument, "brick")
                    .ifPresent(input ->
                            arguments.put(number(argument, "pin"), new Wire(brick(input), number(argument, "from"))));
        }
        return arguments;
    }

    /** 0 if the attribute is absent. */
    static int number(Element element, String attribute) {
        String text = element.getAttribute(attribute);
        if (!text.matches("\\d{0,6}")) {
            throw new MappingException("The attribute " + attribute + " is '" + text + "', which is no number");
        }
        return text.isEmpty() ? 0 : Integer.parseInt(text);
    }

    private Brick brick(Element reference) {
        String id = reference.getAttribute("object_uid");
        Element element = reference.hasAttribute("type") ? reference : definitions.get(id);
        if (element == null) {
            throw new MappingException("It refers to the brick '" + id + "', which it does not hold");
        }
        Brick brick = read.get(element);
        if (brick == null) {
            if (!begun.add(element)) {
                throw new MappingException("The brick '" + id + "' is its own input");
            }
            brick = define(element);
            read.put(element, brick);
        }
        return brick;
    }

    private Brick define(Element brick) {
        String path = brick.getAttribute("path");
        return switch (brick.getAttribute("type")) {
            case "Src" -> new Brick.Source(path, brick.getAttribute("context"), brick.hasAttribute("asXml"));
            case "Var" -> new Brick.Variable(path);
            case "Func" ->
                new Brick.Call(
                        brick.getAttribute("fns"), brick.getAttribute("fname"), arguments(brick), bindings(brick));
            default -> throw new MappingException("It has a brick of the unknown type " + brick.getAttribute("type"));
        };
    }

    private static Map<String, Binding> bindings(Element brick) {
        Map<String, Binding> bindings = new HashMap<>();
        for (Element old : MappingXml.all(brick, "parameter")) {
            bindings.put(MappingXml.text(old, "name"), new Binding(MappingXml.text(old, "default"), "", Map.of()));
        }
        for (Element binding : MappingXml.all(brick, "bindings/param")) {
            MappingXml.first(binding, "value")
                    .ifPresent(value -> bindings.put(
                            binding.getAttribute("name"),
                            new Binding(value.getTextContent(), value.getAttribute("ext_bind"), entries(value))));
        }
        return bindings;
    }

    private static Map<String, String> entries(Element value) {
        Map<String, String> entries = new HashMap<>();
        MappingXml.all(value, "properties/property")
                .forEach(row -> entries.put(row.getAttribute("name"), row.getTextContent()));
        MappingXml.all(value, "calend_props/*")
                .forEach(each -> entries.put(each.getLocalName(), each.getTextContent()));
        MappingXml.all(value, "sort_comp").forEach(each -> entries.put("type", each.getAttribute("type")));
        MappingXml.all(value, "sort_order").forEach(each -> entries.put("asc", each.getAttribute("asc")));
        return entries;
    }
}
