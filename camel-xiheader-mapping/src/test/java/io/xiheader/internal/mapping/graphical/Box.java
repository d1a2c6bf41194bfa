// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A brick as a test writes it: a source field, whose name is its path, a variable, or a function. */
record Box(String name, List<Box> inputs, Map<String, String> settings) {
    static Box source(String path) {
        return call(path);
    }

    static Box constant(String value) {
        return call("const").with("value", value);
    }

    /** A user function's name starts with its library's and a dot. */
    static Box call(String name, Box... inputs) {
        return new Box(name, List.of(inputs), Map.of());
    }

    Box with(String setting, String value) {
        Map<String, String> more = new TreeMap<>(settings);
        more.put(setting, value);
        return new Box(name, inputs, more);
    }

    String xml() {
        String id = settings.containsKey("id") ? " object_uid='" + settings.get("id") + "'" : "";
        if (name.isEmpty()) {
            return "<brick" + id + "/>";
        }
        if (name.startsWith("/")) {
            return "<brick type='" + (name.contains("*") ? "Var" : "Src") + "' path='" + name + "'"
                    + settings.entrySet().stream()
                            .map(each -> " " + each.getKey() + "='" + each.getValue() + "'")
                            .collect(Collectors.joining())
                    + "/>";
        }
        String[] parts = (name.contains(".") ? name : "dflt." + name).split("\\.", 2);
        StringBuilder xml =
                new StringBuilder("<brick type='Func' fns='" + parts[0] + "' fname='" + parts[1] + "'" + id + ">");
        for (int pin = 0; pin < inputs.size(); pin++) {
            xml.append(inputs.get(pin).argument(pin));
        }
        xml.append("<bindings>");
        settings.forEach((setting, value) -> xml.append("<param name='" + setting + "'>")
                .append(
                        value.startsWith("$")
                                ? "<value ext_bind='" + value.substring(1) + "'/>"
                                : "<value>" + value + "</value>")
                .append("</param>"));
        return xml + "</bindings></brick>";
    }

    String argument(int pin) {
        return "<arg" + (pin == 0 ? "" : " pin='" + pin + "'")
                + (settings.containsKey("from") ? " from='" + settings.get("from") + "'" : "") + ">" + xml() + "</arg>";
    }
}
