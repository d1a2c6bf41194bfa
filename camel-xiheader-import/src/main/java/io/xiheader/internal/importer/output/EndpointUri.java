// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.output;

import io.xiheader.internal.importer.directory.NotCarriedOver;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/**
 * Builds a Camel endpoint of an export's texts. Camel decodes a URI before it splits it, and resolves placeholders and
 * expressions in it, so a text that would not stay text is refused with a {@link NotCarriedOver}.
 */
public final class EndpointUri {
    private static final Pattern PLAIN = Pattern.compile("[\\w.*/@:,-]*");
    private static final Pattern NOT_IN_PATH = Pattern.compile("[?#%&{}\\p{Cc}]|RAW\\(");
    private static final Pattern NOT_IN_VALUE = Pattern.compile("^#|\\{\\{|}}|\\$(simple)?\\{|\\)&|\\p{Cc}");
    private static final Pattern SECRET = Pattern.compile(
            "(?i)pass(w|ph|$)|pwd|secret|token|authoriz|credential|cookie|signature|(api|access|private|subscription).?key|^(key|sig|code)$");

    private final String base;
    private final StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");

    /** The base must be made of constants, placeholders and checked texts. */
    public EndpointUri(String base) {
        this.base = base;
    }

    /** Whether a parameter or header of this name seems to hold a secret. */
    public static boolean isSecret(String name) {
        return SECRET.matcher(name).find();
    }

    /** A folder, with forward slashes. */
    public static String folder(String text, String what) {
        if (NOT_IN_PATH.matcher(text).find()) {
            throw unfit(what);
        }
        return text.replace('\\', '/').replaceFirst("(?<=.)/+$", "");
    }

    public static String host(String name, String port) {
        if (!name.matches("[\\w.-]+|\\[[\\p{XDigit}:.]+]") || !port.matches("\\d{0,5}")) {
            throw unfit("host or port");
        }
        return port.isEmpty() ? name : name + ":" + port;
    }

    /** Adds an option with a text of the export. */
    public EndpointUri text(String name, String value) {
        if (NOT_IN_VALUE.matcher(value).find()) {
            throw unfit("value for " + name);
        }
        return PLAIN.matcher(value).matches() ? add(name, value) : raw(name, value);
    }

    /** Adds an option with a placeholder or an expression of ours. */
    public EndpointUri raw(String name, String value) {
        return add(name, "RAW(" + value + ")");
    }

    private EndpointUri add(String name, String value) {
        if (!name.matches("[\\w.$-]+")) {
            throw unfit("name of a parameter");
        }
        query.add(name + "=" + value);
        return this;
    }

    private static NotCarriedOver unfit(String what) {
        return new NotCarriedOver("the " + what + " has characters that an endpoint cannot hold");
    }

    @Override
    public String toString() {
        return base + query;
    }
}
