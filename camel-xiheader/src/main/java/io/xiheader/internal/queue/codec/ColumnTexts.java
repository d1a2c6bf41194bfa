// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.codec;

/** Makes texts fit for the columns of both databases. */
public final class ColumnTexts {
    /** Three names together must fit into one entry of a PostgreSQL index. */
    public static final int MAX_NAME = 255;

    public static final int MAX_NOTE = 4000;

    private ColumnTexts() {}

    /** A name that is a key, and so must come back unchanged. */
    public static String name(String what, String name) {
        boolean valid = name.length() <= MAX_NAME;
        for (int i = 0; valid && i < name.length(); ) {
            int c = name.codePointAt(i);
            valid = !Character.isISOControl(c) && Character.getType(c) != Character.SURROGATE;
            i += Character.charCount(c);
        }
        if (!valid) {
            throw new IllegalArgumentException("The " + what + " '"
                    + shortened(name, 40).replaceAll("\\p{Cc}", "?") + "' cannot be stored: it must have at most "
                    + MAX_NAME + " characters, all of them printable");
        }
        return name;
    }

    /** A text that is only shown, such as an error. */
    public static String note(String text) {
        return shortened(text, MAX_NOTE);
    }

    public static String shortened(String text, int length) {
        return (text.length() <= length ? text : text.substring(0, length - 1) + "…").replace('\0', '\uFFFD');
    }

    public static String describe(Throwable failure) {
        String message = failure.getMessage();
        return failure.getClass().getSimpleName() + (message == null ? "" : ": " + message);
    }
}
