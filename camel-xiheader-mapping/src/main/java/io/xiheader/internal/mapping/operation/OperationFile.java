// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.operation;

import io.xiheader.header.InterfaceName;
import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingResource;
import io.xiheader.internal.rules.Yaml;
import io.xiheader.internal.rules.YamlException;
import io.xiheader.internal.rules.YamlText;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An operation mapping as its YAML file says it.
 *
 * @param parameters the values that count where the mapping's URI gives none
 * @param split the interface of each {@code MessageN} of the request's result; none if it is one message
 */
record OperationFile(
        String name,
        Map<String, String> parameters,
        List<String> jars,
        List<Program> request,
        List<Program> response,
        List<Program> fault,
        List<InterfaceName> split) {

    /**
     * One step.
     *
     * @param bindings for a parameter of the step, the operation's parameter or an earlier step's export that it gets
     * @param root the root element of the faults that the step is for; empty for all
     */
    record Program(String resource, Map<String, String> parameters, Map<String, String> bindings, String root) {}

    static OperationFile read(MappingResource resource) throws IOException {
        try {
            Yaml root = Yaml.parse(YamlText.decode(resource.read()).text());
            Map<String, Yaml> file =
                    entries(root, "operationMapping", "parameters", "jars", "request", "response", "fault", "split");
            return new OperationFile(
                    required(file, "operationMapping", root),
                    texts(file.get("parameters")),
                    items(file.get("jars")).stream().map(OperationFile::text).toList(),
                    programs(file.get("request"), "program", "parameters", "bindings"),
                    programs(file.get("response"), "program", "parameters", "bindings"),
                    programs(file.get("fault"), "program", "parameters", "bindings", "root"),
                    items(file.get("split")).stream().map(OperationFile::target).toList());
        } catch (YamlException e) {
            throw new MappingException("line " + e.line() + ": " + e.getMessage(), e);
        }
    }

    private static MappingException wrong(int line, String reason) {
        return new MappingException("line " + line + ": " + reason);
    }

    private static InterfaceName target(Yaml node) {
        Map<String, Yaml> target = entries(node, "interface", "namespace");
        return new InterfaceName(required(target, "interface", node), required(target, "namespace", node));
    }

    private static List<Program> programs(@Nullable Yaml list, String... keys) {
        return items(list).stream()
                .map(node -> {
                    Map<String, Yaml> step =
                            node.kind() == Yaml.Kind.MAP ? entries(node, keys) : Map.of("program", node);
                    return new Program(
                            required(step, "program", node),
                            texts(step.get("parameters")),
                            texts(step.get("bindings")),
                            text(step.get("root")));
                })
                .toList();
    }

    private static String required(Map<String, Yaml> entries, String key, Yaml owner) {
        String text = text(entries.get(key)).strip();
        if (text.isEmpty()) {
            throw wrong(owner.line(), key + " is missing");
        }
        return text;
    }

    private static Map<String, String> texts(@Nullable Yaml node) {
        Map<String, String> texts = new LinkedHashMap<>();
        if (node != null && !node.isNothing()) {
            entries(node).forEach((key, value) -> texts.put(key, text(value)));
        }
        return texts;
    }

    private static String text(@Nullable Yaml node) {
        if (node != null && !node.children().isEmpty()) {
            throw wrong(node.line(), "expected a single value");
        }
        return node == null ? "" : Objects.toString(node.text(), "");
    }

    private static List<Yaml> items(@Nullable Yaml node) {
        if (node == null || node.isNothing()) {
            return List.of();
        }
        return node.kind() == Yaml.Kind.LIST ? node.children() : List.of(node);
    }

    /** With no keys given, any are allowed. */
    private static Map<String, Yaml> entries(Yaml node, String... keys) {
        if (node.kind() != Yaml.Kind.MAP) {
            throw wrong(node.line(), "expected keys with values");
        }
        Map<String, Yaml> entries = new LinkedHashMap<>();
        for (int i = 0; i < node.children().size(); i += 2) {
            Yaml typed = node.children().get(i);
            String key = keys.length == 0
                    ? text(typed)
                    : Stream.of(keys)
                            .filter(text(typed)::equalsIgnoreCase)
                            .findFirst()
                            .orElseThrow(() -> wrong(
                                    typed.line(),
                                    "unknown key '" + text(typed) + "'; expected " + String.join(", ", keys)));
            if (entries.put(key, node.children().get(i + 1)) != null) {
                throw wrong(typed.line(), key + " is given twice");
            }
        }
        return entries;
    }
}
