// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.text;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Checks the names in rules. */
public final class Names {
    private Names() {}

    /** A text on one line, without blanks around it. */
    public static String line(String what, String text) {
        String stripped = text.strip();
        if (stripped.chars().anyMatch(Character::isISOControl)) {
            throw new IllegalArgumentException(what + " cannot hold line breaks or control characters");
        }
        return stripped;
    }

    public static String required(String what, String text) {
        if (text.isBlank()) {
            throw new IllegalArgumentException(what + " is missing");
        }
        return line(what, text);
    }

    /** A party's or service's name, which may be empty. */
    public static String name(String what, String text) {
        if (text.indexOf('/') >= 0 || text.indexOf('*') >= 0) {
            throw new IllegalArgumentException(
                    what + " '" + Printable.shown(text) + "' must be one name, without / or *");
        }
        return line(what, text);
    }

    public static <T> List<T> plus(List<T> list, Collection<? extends T> more) {
        return Stream.<T>concat(list.stream(), more.stream()).toList();
    }
}
