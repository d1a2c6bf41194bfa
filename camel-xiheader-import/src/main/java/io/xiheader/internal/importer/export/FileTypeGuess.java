// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.export;

import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Says what a file seems to be, when it is no export. */
final class FileTypeGuess {
    static final String XI_MESSAGE = "an XI message; 'xiheader inspect' shows those";

    /** A declaration, a comment, or the name of a start tag, which may be cut off. Binary data can start with < too. */
    private static final Pattern XML_START =
            Pattern.compile("<(\\?xml|!--|!DOCTYPE|[A-Za-z_][\\w:.-]*+(\\s*+/?>|\\s++[\\w:.-]++\\s*+(=|$)|\\s*+$))");

    private FileTypeGuess() {}

    /** The first bytes as rough text: without a byte order mark, and without the zeros of UTF-16. */
    static String text(byte[] start) {
        return new String(start, StandardCharsets.ISO_8859_1)
                .replace("\0", "")
                .replaceFirst("^(\u00EF\u00BB\u00BF|\u00FF\u00FE|\u00FE\u00FF)", "")
                .strip();
    }

    static String ofXml(String root, String namespace) {
        if (root.endsWith("QueryResponse")) {
            return "the answer to a Query, which lists only keys; call Read with them, and save that answer";
        }
        if (root.endsWith("Request") && namespace.equals("http://sap.com/xi/BASIS")) {
            return "a request to the Directory API; save the response to it";
        }
        return switch (root) {
            case "Fault" -> "a SOAP fault: the call failed, so repeat it";
            case "Main", "Manifest" -> XI_MESSAGE;
            case "definitions" -> "a WSDL; call the service's Read operation, and save the response";
            case "schema" -> "an XML schema";
            case "stylesheet", "transform" -> "an XSLT mapping";
            default -> "an XML document with the root '" + root + "'";
        };
    }

    /** Empty if the text starts as XML does. */
    static Optional<String> ofOther(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        if (lower.startsWith("<!doctype html") || lower.startsWith("<html")) {
            return Optional.of("a web page, perhaps a login or error page");
        }
        if (XML_START.matcher(text).lookingAt()) {
            return Optional.empty();
        }
        if (text.isEmpty()) {
            return Optional.of("an empty file");
        }
        if (lower.contains("http://sap.com/xi/xi/message/30")) {
            return Optional.of(XI_MESSAGE);
        }
        if (Pattern.compile("<[\\w:]*readresponse|<\\?xml").matcher(lower).find()) {
            return Optional.of("XML with other text before it; remove all up to the first <");
        }
        if (lower.startsWith("%pdf")) {
            return Optional.of("a PDF document");
        }
        if (lower.startsWith("{") || lower.startsWith("[")) {
            return Optional.of("JSON");
        }
        if (Pattern.compile("(?m)^version:").matcher(text).find()) {
            return Optional.of("a rules file; 'xiheader check' reads those");
        }
        return Optional.of(
                text.chars().anyMatch(c -> c < '\t' || (c > '\r' && c < ' ')) ? "binary data" : "plain text");
    }
}
