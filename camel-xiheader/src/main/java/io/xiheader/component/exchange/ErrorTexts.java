// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.exchange;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.camel.util.URISupport;

/** Describes a failure for operators, who may see endpoints but no passwords. */
public final class ErrorTexts {
    private static final int MAX_LENGTH = 2000;
    private static final int MAX_CAUSES = 8;
    private static final Pattern URI = Pattern.compile("\\b[A-Za-z][\\w+.-]*:\\S+");

    private ErrorTexts() {}

    /** The messages of the failure and its causes, on one line, each once. */
    public static String of(Throwable failure) {
        StringBuilder text = new StringBuilder();
        Throwable cause = failure;
        for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++, cause = cause.getCause()) {
            String message = cause.getMessage() == null ? cause.getClass().getSimpleName() : cause.getMessage();
            message = message.substring(0, Math.min(message.length(), MAX_LENGTH));
            if (text.indexOf(message) < 0) {
                text.append(text.isEmpty() ? "" : ": ").append(message);
            }
        }
        String masked = masked(text.toString()).replaceAll("\\p{Cc}+", " ");
        return masked.length() > MAX_LENGTH ? masked.substring(0, MAX_LENGTH) + "..." : masked;
    }

    /** The text with the secrets in its URIs masked. */
    public static String masked(String text) {
        return URI.matcher(URISupport.sanitizeUri(text))
                .replaceAll(uri -> Matcher.quoteReplacement(URISupport.sanitizeUri(uri.group())));
    }
}
