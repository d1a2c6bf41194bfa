// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.xml;

import java.util.Locale;

/** Names the usual causes behind those errors of the JDK's parser that do not name them. */
public final class SaxErrors {
    private SaxErrors() {}

    public static String reason(Exception failure) {
        String text = String.valueOf(failure.getMessage());
        if (text.contains("[xX][mM][lL]")) {
            return "<?xml must stand at the very start, without even a blank line before it";
        }
        if (text.toLowerCase(Locale.ROOT).contains(" prolog") || text.contains("UTF-8")) {
            return text + " Check that it is XML, and is saved in the encoding that its first line declares.";
        }
        return text;
    }
}
