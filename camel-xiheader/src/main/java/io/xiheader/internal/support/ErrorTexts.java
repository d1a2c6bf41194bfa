// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.support;

import io.xiheader.internal.text.Causes;
import io.xiheader.internal.text.Printable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Describes a failure for operators, who may see endpoints but no passwords. */
public final class ErrorTexts {
    private static final int MAX_LENGTH = 2000;
    private static final int MAX_CAUSES = 8;
    private static final Pattern URI = Pattern.compile("\\b[A-Za-z][\\w+.-]*:\\S+");

    private static final Pattern RAW = Pattern.compile("RAW[({].*?[)}](?=[&\\s\\]]|$)");
    private static final Pattern LOGIN = Pattern.compile("(?<=//)[^/?]*(?=@)");
    private static final Pattern VALUE = Pattern.compile("(?<==)[^&;]+");
    /** Camel lists the options that it does not know, with their values. */
    private static final Pattern UNKNOWN_OPTION = Pattern.compile("(Unknown parameters=\\[\\{[^=]*)=.*?}]");

    private static final String MASK = "xxxxxx";
    private static final int SAME_START = 40;

    private ErrorTexts() {}

    /** The messages of the failure and its causes, on one line, each once. */
    public static String of(Throwable failure) {
        StringBuilder text = new StringBuilder();
        for (Throwable cause : Causes.of(failure).limit(MAX_CAUSES).toList()) {
            String message = cause.getMessage() == null ? cause.getClass().getSimpleName() : cause.getMessage();
            message = message.substring(0, Math.min(message.length(), MAX_LENGTH));
            // A wrapper often quotes its cause, and words the end differently.
            if (text.indexOf(message.substring(0, Math.min(message.length(), SAME_START))) < 0) {
                text.append(text.isEmpty() ? "" : ": ").append(message);
            }
        }
        return Printable.cut(masked(text.toString()).replaceAll("\\p{Cc}+", " "), MAX_LENGTH);
    }

    /** The text without the logins and option values of its URIs. Every value goes, since a secret option may be misspelt. */
    public static String masked(String text) {
        return URI.matcher(UNKNOWN_OPTION
                        .matcher(RAW.matcher(text).replaceAll(MASK))
                        .replaceAll("$1=" + MASK + "}]"))
                .replaceAll(uri -> Matcher.quoteReplacement(
                        VALUE.matcher(LOGIN.matcher(uri.group()).replaceAll(MASK))
                                .replaceAll(MASK)));
    }
}
