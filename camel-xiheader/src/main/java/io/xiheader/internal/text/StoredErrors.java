// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.text;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An error's text may quote the payload. So it is stored with the failure's kind at its end, which anyone may see. */
public final class StoredErrors {
    private static final String WITHHELD = "The text is left out, since it may quote the payload";

    private static final Pattern KIND = Pattern.compile(" \\[kind: ([^\\[]+)]$");
    /** How the queue's own remarks begin. They come from no exception, and quote no document. */
    private static final List<String> REMARKS = List.of(
            "A message with other content was accepted under the id ",
            "Refusals and failed calls whose lines were left out",
            "The process ended abruptly each time",
            "The receiver answered the first attempt as a duplicate",
            "The receiver has not answered for more than ",
            "The receiver has this id already",
            "The stored message is damaged");

    private StoredErrors() {}

    public static String of(String text, String kind) {
        return text + " [kind: " + kind + "]";
    }

    /** The kind alone. A text that has none, such as one from a store of format 1, is withheld. */
    public static String withoutPayload(String stored) {
        Matcher kind = KIND.matcher(stored);
        if (kind.find()) {
            return kind.group(1);
        }
        return stored.isEmpty() || REMARKS.stream().anyMatch(stored::startsWith) ? stored : WITHHELD;
    }
}
