// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import io.xiheader.priority.PriorityRule;
import io.xiheader.routing.Partner;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.RoutingEntry;
import io.xiheader.routing.Sender;
import io.xiheader.rules.RuleSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says what a reload has changed. It gives names alone, since an endpoint may hold a password. */
final class RulesDiff {

    private static final int MAX_NAMES = 10;

    private RulesDiff() {}

    /** Such as {@code receivers added: CRM; routing entries changed: orders}. */
    static String describe(RuleSet old, RuleSet now) {
        List<String> parts = new ArrayList<>();
        compare(parts, "parties", old.parties(), now.parties(), Partner::name);
        compare(parts, "senders", old.senders(), now.senders(), Sender::toString);
        compare(parts, "receivers", old.receivers(), now.receivers(), Receiver::name);
        compare(parts, "routing entries", old.routing(), now.routing(), RoutingEntry::name);
        compare(parts, "priority rules", old.priorities(), now.priorities(), PriorityRule::name);
        compare(
                parts,
                "conversions",
                old.conversions().entrySet(),
                now.conversions().entrySet(),
                Map.Entry::getKey);
        if (!old.alerts().equals(now.alerts())) {
            parts.add("alerts changed");
        }
        compare(parts, "value mappings", old.valueMappings(), now.valueMappings(), Function.identity());
        return parts.isEmpty() ? "the order of entries, or another section" : String.join("; ", parts);
    }

    private static <T> void compare(
            List<String> parts, String section, Collection<T> old, Collection<T> now, Function<T, String> name) {
        Map<String, List<T>> before = old.stream().collect(Collectors.groupingBy(name));
        Map<String, List<T>> after = now.stream().collect(Collectors.groupingBy(name));
        list(parts, section + " added", after.keySet().stream().filter(key -> !before.containsKey(key)));
        list(
                parts,
                section + " changed",
                after.keySet().stream()
                        .filter(key -> before.containsKey(key) && !Objects.equals(before.get(key), after.get(key))));
        list(parts, section + " removed", before.keySet().stream().filter(key -> !after.containsKey(key)));
    }

    private static void list(List<String> parts, String title, Stream<String> found) {
        List<String> names = found.sorted().toList();
        int shown = Math.min(names.size(), MAX_NAMES);
        if (shown > 0) {
            parts.add(title + ": " + String.join(", ", names.subList(0, shown))
                    + (names.size() > shown ? " and " + (names.size() - shown) + " more" : ""));
        }
    }
}
