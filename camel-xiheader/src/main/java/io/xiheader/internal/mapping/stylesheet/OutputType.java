// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.stylesheet;

import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The content type that {@code xsl:output} implies. */
public final class OutputType {
    private OutputType() {}

    /**
     * Finds the type of a stylesheet's result.
     *
     * @param output gives what the stylesheet states for an attribute of {@code xsl:output}, or null
     * @param inputType XML stays {@code text/xml} if it came as that
     */
    public static String of(Function<String, @Nullable String> output, String inputType) {
        String method = Objects.toString(output.apply("method"), "xml");
        String encoding = Objects.toString(output.apply("encoding"), "UTF-8");
        String before = inputType.split(";", 2)[0].strip();
        String implied = switch (method) {
            case "text" -> "text/plain";
            case "html" -> "text/html";
            case "xhtml" -> "application/xhtml+xml";
            case "json" -> "application/json";
            default -> before.matches("(?i).*[/+]xml") ? before : "application/xml";
        };
        String type = Objects.toString(output.apply("media-type"), implied);
        boolean plain = encoding.equalsIgnoreCase("UTF-8") && !method.equals("text") && !method.equals("html");
        return plain || type.contains("charset=") ? type : type + "; charset=" + encoding;
    }
}
