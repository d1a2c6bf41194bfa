// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.json;

import io.xiheader.internal.text.Printable;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * How one channel converts between JSON and XML.
 *
 * @param root the root element, which the JSON lacks; empty if the JSON's one member stands for the root
 * @param namespace that of the root element which is made of JSON
 * @param arrays the elements that become an array even where they stand alone
 * @param types by the names of elements, and by {@code @name} for attributes
 */
public record JsonRules(String root, String namespace, Set<String> arrays, Map<String, JsonType> types) {

    public JsonRules {
        if (!root.isEmpty() && !JsonToXml.isName(root)) {
            throw new IllegalArgumentException(
                    "The JSON root is '" + Printable.shown(root) + "'; expected an XML name without a prefix");
        }
    }

    /** With the types by their names. */
    public static JsonRules of(String root, String namespace, Set<String> arrays, Map<String, String> typeNames) {
        Map<String, JsonType> types = new HashMap<>();
        typeNames.forEach((name, type) -> {
            try {
                types.put(name, JsonType.valueOf(type.toUpperCase(Locale.ROOT)));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(
                        "The JSON type of " + Printable.shown(name) + " is '" + Printable.shown(type)
                                + "'; expected string, integer, decimal or boolean",
                        e);
            }
        });
        return new JsonRules(root, namespace, arrays, types);
    }

    /** The rules for responses, whose root is the request's unless one is given. */
    public JsonRules forResponse(String responseRoot) {
        return responseRoot.isEmpty() ? this : new JsonRules(responseRoot, namespace, arrays, types);
    }
}
