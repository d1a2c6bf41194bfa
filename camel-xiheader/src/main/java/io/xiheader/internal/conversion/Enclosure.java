// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.conversion;

import io.xiheader.routing.ConversionOption;
import java.util.Optional;
import java.util.function.Function;

/** The signs around a value that may hold separators and line breaks, and what stands for them within it. */
record Enclosure(String open, String close, String openEscape, String closeEscape) {
    static final Enclosure NONE = new Enclosure("", "", "", "");
    static final Enclosure QUOTES = new Enclosure("\"", "\"", "\"\"", "\"\"");

    static Enclosure of(Function<ConversionOption<String>, Optional<String>> settings) {
        String open = settings.apply(ConversionOption.ENCLOSURE).orElse(QUOTES.open);
        if (open.isEmpty()) {
            return NONE;
        }
        String close = settings.apply(ConversionOption.ENCLOSURE_END).orElse(open);
        Optional<String> escape = settings.apply(ConversionOption.ENCLOSURE_ESCAPE);
        boolean same = open.equals(close);
        String closeEscape = settings.apply(ConversionOption.ENCLOSURE_END_ESCAPE)
                .or(() -> escape.filter(any -> same))
                .orElse(close + close);
        return new Enclosure(open, close, escape.orElse(same ? closeEscape : open), closeEscape);
    }

    boolean opensAt(String text, int index) {
        return !open.isEmpty() && text.startsWith(open, index);
    }

    /** Whether the text is one whole enclosed value. */
    boolean encloses(String text) {
        int end = text.length() - close.length();
        return opensAt(text, 0)
                && end >= open.length()
                && text.endsWith(close)
                && !text.substring(open.length(), end).replace(closeEscape, "").contains(close);
    }

    String without(String text) {
        return encloses(text) ? text.substring(open.length(), text.length() - close.length()) : text;
    }

    String around(String value) {
        StringBuilder text = new StringBuilder(open);
        int i = 0;
        while (i < value.length()) {
            if (value.startsWith(close, i)) {
                text.append(closeEscape);
                i += close.length();
            } else if (value.startsWith(open, i)) {
                text.append(openEscape);
                i += open.length();
            } else {
                text.append(value.charAt(i++));
            }
        }
        return text.append(close).toString();
    }
}
