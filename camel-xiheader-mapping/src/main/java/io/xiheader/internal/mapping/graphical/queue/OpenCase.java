// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.queue;

import io.xiheader.internal.mapping.MappingException;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A case in which it is not known what PI does. It fails, unless the mapping's option chooses a reading. */
public enum OpenCase {
    MISSING_CONTEXT("missingContext", "skip", "empty"),
    EMPTY_PARENT("emptyParent", "consume", "keep"),
    UNEQUAL_CONTEXTS("unequalContexts", "repeat", "empty"),
    EMPTY_NUMBER("emptyNumber", "zero", "suppress"),
    EMPTY_DATE("emptyDate", "empty", "suppress"),
    SHORT_TEXT("shortText", "cut", "fail"),
    NEGATIVE_HALF("negativeHalf", "up", "down"),
    NULL_RESULT("nullResult", "suppress", "empty"),
    VARIABLE("variable", "first", "queue"),
    VALUE_MAPPING_MISS("valueMappingMiss", "empty", "fail");

    private static final String PREFIX = "reading.";

    private final String option;
    private final String first;
    private final String second;

    OpenCase(String name, String first, String second) {
        this.option = PREFIX + name;
        this.first = first;
        this.second = second;
    }

    /** The readings that these options choose. */
    public static Map<OpenCase, String> chosenBy(Map<String, String> options) {
        Map<OpenCase, String> chosen = new EnumMap<>(OpenCase.class);
        options.forEach((name, reading) -> {
            if (name.startsWith(PREFIX)) {
                OpenCase open = Stream.of(values())
                        .filter(each -> each.option.equalsIgnoreCase(name))
                        .findFirst()
                        .orElseThrow(() -> new MappingException("There is no option " + name + ", only "
                                + Stream.of(values()).map(OpenCase::option).collect(Collectors.joining(", "))));
                String word = reading.strip().toLowerCase(Locale.ROOT);
                if (!word.equals(open.first) && !word.equals(open.second)) {
                    throw new MappingException(name + " is '" + reading + "'. Set " + open.choices());
                }
                chosen.put(open, word);
            }
        });
        return chosen;
    }

    public String option() {
        return option;
    }

    /** The failure for a run that meets this case without a reading. */
    public QueueFailure failure(String what) {
        return new QueueFailure(
                what + ". It is not known what PI does then: add " + choices() + " to the mapping's URI");
    }

    private String choices() {
        return option + "=" + first + " or " + option + "=" + second;
    }
}
