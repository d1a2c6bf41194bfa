// SPDX-License-Identifier: Apache-2.0
package io.xiheader.format.xi;

import io.xiheader.header.InterfaceName;
import io.xiheader.internal.text.Printable;
import java.util.List;

/**
 * The Error block, from the header or from the detail of a SOAP fault. Its texts are in the sender's logon language:
 * match on the codes. Absent values are empty.
 *
 * @param category such as {@code XIProtocol}, {@code XIServer} or {@code Application}
 * @param parameters P1 to P4, without the empty ones at the end
 * @param applicationFault the type of the fault document, in an application error
 * @param stack the error's text, which from a Java system is a whole stack trace
 * @param retry {@code M} for a manual restart, {@code A} for an automatic one, {@code N} for none
 */
public record XiError(
        String category,
        String area,
        String code,
        List<String> parameters,
        String additionalText,
        InterfaceName applicationFault,
        String stack,
        String retry) {
    public static final int PARAMETERS = 4;
    private static final int SUMMARY = 600;

    public XiError {
        int count = parameters.size();
        while (count > 0 && parameters.get(count - 1).isEmpty()) {
            count--;
        }
        if (count > PARAMETERS) {
            throw new IllegalArgumentException("An XI error has at most " + PARAMETERS + " parameters");
        }
        parameters = List.copyOf(parameters.subList(0, count));
    }

    /** An error with this text, in which control characters other than line breaks become question marks. */
    public static XiError of(String category, String area, String code, String text) {
        return new XiError(category, area, code, List.of(), "", InterfaceName.NONE, writable(text), "");
    }

    /** A failure of this engine that has no code of its own. */
    public static XiError internal(String text) {
        return of("XIServer", "INTERNAL", "MESSAGE", text);
    }

    /** The text with question marks for the characters that XML cannot hold. */
    public static String writable(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF&&[^\\r\\n\\t]]", "?");
    }

    /** A business fault whose document is of this type. */
    public static XiError application(InterfaceName fault, String text) {
        XiError error = of("Application", "UNKNOWN", "APPLICATION_ERROR", text);
        return new XiError(error.category, error.area, error.code, List.of(), error.stack, fault, "", "");
    }

    public XiError withParameters(List<String> values) {
        return new XiError(category, area, code, values, additionalText, applicationFault, stack, retry);
    }

    public XiError withRetry(String value) {
        return new XiError(category, area, code, parameters, additionalText, applicationFault, stack, value);
    }

    /** Whether the receiver says that it has this message already. */
    public boolean isDuplicate() {
        return code.equalsIgnoreCase("DUPLICATE_DETECTED");
    }

    /** The texts on one short line, without a stack trace. */
    public String text() {
        String text = (additionalText + " " + stack).split("\\n[ \\t]+at ", 2)[0];
        return Printable.shown(text.strip().replaceAll("\\s+", " "), SUMMARY);
    }

    /** The codes and the text on one short line. */
    public String summary() {
        String codes = Printable.shown(category + " " + (area.isEmpty() ? "" : area + ".") + code);
        return text().isEmpty() ? codes : codes + ": " + text();
    }
}
