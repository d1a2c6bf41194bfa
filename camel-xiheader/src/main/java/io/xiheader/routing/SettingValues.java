// SPDX-License-Identifier: Apache-2.0
package io.xiheader.routing;

import java.nio.charset.Charset;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Parsers for the values of settings. The message of their IllegalArgumentException says what is expected. */
final class SettingValues {
    private static final Duration LONGEST = Duration.ofDays(36_500);
    private static final Pattern AMOUNT = Pattern.compile(
            "\\G(\\d{1,12}) *(ms|millis(?:econds?)?|s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?)(?![a-z]) *");

    private static final Pattern XML_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{Nd}\\p{M}_.-]*");

    private SettingValues() {}

    /** Takes any letter case, and gives the keyword as it is spelt here. */
    static Function<String, String> oneOf(String... keywords) {
        return text -> Stream.of(keywords)
                .filter(text::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("one of " + String.join(", ", keywords)));
    }

    static Function<String, String> matching(String regex, String expected) {
        Pattern pattern = Pattern.compile(regex);
        return text -> {
            if (!pattern.matcher(text).matches()) {
                throw new IllegalArgumentException(expected);
            }
            return text;
        };
    }

    /** Any text but the empty one. */
    static String text(String text) {
        if (text.isEmpty()) {
            throw new IllegalArgumentException("a value, or leave the key out");
        }
        return text;
    }

    static boolean flag(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes" -> true;
            case "false", "no" -> false;
            default -> throw new IllegalArgumentException("true or false");
        };
    }

    static String xmlName(String text) {
        if (!XML_NAME.matcher(text).matches()) {
            throw new IllegalArgumentException("a name that an XML element can have, without blanks or colons");
        }
        return text;
    }

    static Charset encoding(String text) {
        try {
            return Charset.forName(text);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("an encoding such as UTF-8, ISO-8859-1 or windows-1252", e);
        }
    }

    static String systemId(String text) {
        return matching("[A-Z][A-Z0-9]{2}", "an SAP system id of three characters, such as ERP")
                .apply(text.toUpperCase(Locale.ROOT));
    }

    static String client(String text) {
        return matching("[0-9]{3}", "three digits, such as 100").apply(text);
    }

    /** The items of a {@link Setting.Shape#LIST}. */
    static <T> Function<String, List<T>> listOf(Function<String, T> item) {
        return text ->
                Stream.of(text.split(",", -1)).map(String::strip).map(item).toList();
    }

    /** The entries of a {@link Setting.Shape#MAP}, in their order. */
    static Function<String, Map<String, String>> mapOf(Function<String, String> name, Function<String, String> value) {
        return text -> {
            Map<String, String> entries = new LinkedHashMap<>();
            text.lines().map(line -> line.split(":", 2)).forEach(entry -> {
                if (entry.length < 2
                        || entries.put(name.apply(entry[0].strip()), value.apply(entry[1].strip())) != null) {
                    throw new IllegalArgumentException("a map of 'name: value', with each name once");
                }
            });
            return Collections.unmodifiableMap(entries);
        };
    }

    static int count(String text) {
        if (!text.matches("0*[1-9]\\d{0,8}")) {
            throw new IllegalArgumentException("a whole number from 1 to 999999999, in digits alone");
        }
        return Integer.parseInt(text);
    }

    static Duration positive(String text) {
        Duration duration = duration(text);
        if (duration.isZero()) {
            throw new IllegalArgumentException("a time above zero");
        }
        return duration;
    }

    static Duration duration(String text) {
        String expected = "a time of at most 100 years with its unit, such as 500ms, 30s, 5m, 1h30m, 72h or 3d";
        String lower = text.toLowerCase(Locale.ROOT);
        Duration sum = Duration.ZERO;
        int end = 0;
        for (Matcher amount = AMOUNT.matcher(lower); amount.find(); end = amount.end()) {
            sum = sum.plus(Long.parseLong(amount.group(1)), unit(amount.group(2)));
        }
        try {
            sum = text.equals("0") || (end > 0 && end == lower.length()) ? sum : Duration.parse(text);
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException(expected, e);
        }
        if (sum.isNegative() || sum.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException(expected);
        }
        return sum;
    }

    private static ChronoUnit unit(String name) {
        return switch (name.charAt(0)) {
            case 's' -> ChronoUnit.SECONDS;
            case 'h' -> ChronoUnit.HOURS;
            case 'd' -> ChronoUnit.DAYS;
            default -> name.equals("ms") || name.startsWith("milli") ? ChronoUnit.MILLIS : ChronoUnit.MINUTES;
        };
    }
}
