// SPDX-License-Identifier: Apache-2.0
package io.xiheader.dsl;

import io.xiheader.component.format.Format;
import java.util.Map;
import java.util.TreeMap;

/** The URIs of the steps that take options. A value arrives as it was given, apart from its property placeholders. */
final class StepUris {
    private StepUris() {}

    static String read(Format format, Map<String, String> options) {
        return with("xiheader:read?format=" + format, options);
    }

    static String write(Format format, Map<String, String> options) {
        return with("xiheader:write?format=" + format, options);
    }

    static String map(String resource, Map<String, String> parameters) {
        return with("xiheader:map:" + resource, parameters);
    }

    private static String with(String uri, Map<String, String> options) {
        StringBuilder whole = new StringBuilder(uri);
        new TreeMap<>(options)
                .forEach((name, value) -> whole.append(whole.indexOf("?") < 0 ? '?' : '&')
                        .append(name)
                        .append('=')
                        .append(raw(name, value)));
        return whole.toString();
    }

    /** Camel ends a raw value at its closing bracket, if an ampersand follows that. */
    private static String raw(String name, String value) {
        if (!value.contains(")&")) {
            return "RAW(" + value + ")";
        }
        if (!value.contains("}&")) {
            return "RAW{" + value + "}";
        }
        throw new IllegalArgumentException("The value of " + name + " holds both )& and }&, which Camel's URIs cannot");
    }
}
