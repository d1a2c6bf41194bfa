// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component;

import io.xiheader.component.adapter.AdapterOptions;
import io.xiheader.component.format.FormatOptions;
import io.xiheader.component.http.HttpOptions;
import io.xiheader.component.queue.QueueOptions;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.camel.spi.UriParam;
import org.jspecify.annotations.Nullable;

/** What an endpoint does: the word after {@code xiheader:}. */
public enum Step {
    read,
    write,
    server,
    client,
    determine,
    deliver,
    prioritize,
    queue,
    map;

    private static final Map<String, List<String>> LABELS_BY_OPTION = labelsByOption();

    static Step parse(String word) {
        return Arrays.stream(values())
                .filter(step -> step.name().equalsIgnoreCase(word))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "xiheader has no step '" + word + "'; expected one of " + Arrays.toString(values())));
    }

    /** Whether one of our options is meant for this step, as its label says; null if the option is not ours. */
    @Nullable
    Boolean takes(String option) {
        List<String> labels = LABELS_BY_OPTION.get(option.toLowerCase(Locale.ROOT));
        return labels == null ? null : labels.contains(name());
    }

    /** What must follow the step's name in the URI, if anything. */
    @Nullable
    String requiredArgument() {
        return switch (this) {
            case client -> "URL";
            case queue -> "NAME";
            case map -> "RESOURCE";
            default -> null;
        };
    }

    private static Map<String, List<String>> labelsByOption() {
        Map<String, List<String>> labels = new HashMap<>();
        for (Class<?> options : List.of(
                XiHeaderEndpoint.class,
                HttpOptions.class,
                AdapterOptions.class,
                FormatOptions.class,
                QueueOptions.class)) {
            for (Field field : options.getDeclaredFields()) {
                UriParam option = field.getAnnotation(UriParam.class);
                if (option != null) {
                    labels.put(
                            field.getName().toLowerCase(Locale.ROOT),
                            List.of(option.label().split(",")));
                }
            }
        }
        return Map.copyOf(labels);
    }
}
