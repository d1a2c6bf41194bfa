// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.directory;

import io.xiheader.routing.Receiver;
import io.xiheader.routing.RoutingEntry;
import io.xiheader.rules.RuleSet;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What was imported, and what is left to do. */
public final class ImportReport {
    private static final int WIDTH = 100;

    private final Map<Gap, Set<String>> items = new EnumMap<>(Gap.class);
    private final Set<String> incomplete = new HashSet<>();
    private final Set<String> needValues = new HashSet<>();
    private @Nullable RoutingEntry closing;

    /** Notes the entry that refuses unknown senders, which stands for nothing in the export. */
    public void closedBy(RoutingEntry entry) {
        closing = entry;
    }

    /** Notes a gap in a routing entry, a file or another object. */
    public void add(Gap gap, String subject, String detail) {
        items.computeIfAbsent(gap, absent -> new TreeSet<>()).add(detail.isEmpty() ? subject : subject + ": " + detail);
        if (gap.blocks) {
            incomplete.add(subject);
        }
    }

    /** Notes that a routing entry has a placeholder. */
    public void needsValues(String entry) {
        needValues.add(entry);
    }

    /** How a folder's report starts. */
    public List<String> summary(RuleSet rules, int openValues) {
        List<String> names = rules.routing().stream()
                .filter(entry -> !entry.equals(closing))
                .map(RoutingEntry::name)
                .toList();
        long blocked = names.stream().filter(incomplete::contains).count();
        long waiting = names.stream()
                .filter(name -> !incomplete.contains(name) && needValues.contains(name))
                .count();
        List<String> out = new ArrayList<>();
        out.add("Configurations that run as they are: " + (names.size() - blocked - waiting) + " of " + names.size());
        if (waiting > 0) {
            out.add("Configurations that need only values: " + waiting);
        }
        if (blocked > 0) {
            out.add("Configurations to complete: " + blocked);
        }
        if (openValues > 0) {
            out.add("Values to fill in before 'xiheader run', in values.properties: " + openValues);
        }
        return out;
    }

    public List<String> items(Gap gap) {
        return List.copyOf(items.getOrDefault(gap, Set.of()));
    }

    public List<String> lines(Directory directory, RuleSet rules, boolean withChannels) {
        List<String> out = new ArrayList<>();
        int receiverRules = directory.configurations.stream()
                .mapToInt(read -> read.receiverRules)
                .sum();
        List<RoutingEntry> entries =
                rules.routing().stream().filter(entry -> !entry.equals(closing)).toList();
        long whole = entries.stream()
                .filter(entry -> !incomplete.contains(entry.name()))
                .count();
        out.add("Read " + count(directory.configurations.size(), "configuration") + " with "
                + count(receiverRules, "receiver rule")
                + also(directory.interfaceDeterminations.size(), "interface determination")
                + also(directory.receiverRules.size(), "reusable rule")
                + also(directory.parties.size(), "party") + ".");
        out.add("Wrote " + count(entries.size(), "routing entry") + " (" + whole + " whole, "
                + (entries.size() - whole) + " to complete) and "
                + count(
                        (int) rules.receivers().stream()
                                .map(Receiver::name)
                                .distinct()
                                .count(),
                        "receiver") + ".");
        if (closing != null) {
            out.add("A further entry, '" + closing.name() + "', refuses all other senders and interfaces.");
        }
        long keyed = directory.configurations.stream()
                .filter(read -> read.key != null)
                .count();
        long keys = directory.configurations.stream()
                .map(read -> read.key)
                .filter(Objects::nonNull)
                .distinct()
                .count();
        if (keys < keyed) {
            out.add((keyed - keys) + " of the configurations repeat the key of another, and share its entry.");
        }
        if (!withChannels && !rules.receivers().isEmpty()) {
            out.add("Each receiver's endpoint is a placeholder, which needs a value before 'xiheader run'.");
        }
        section(out, true, "TO COMPLETE. A message that needs one of these fails until it is supplied.");
        section(out, false, "TO CHECK");
        return out;
    }

    public static String count(int number, String noun) {
        return number + " " + (number == 1 ? noun : noun.replaceFirst("y$", "ie") + "s");
    }

    private static String also(int number, String noun) {
        return number == 0 ? "" : ", " + count(number, noun);
    }

    private void section(List<String> out, boolean blocking, String heading) {
        List<Gap> gaps =
                items.keySet().stream().filter(gap -> gap.blocks == blocking).toList();
        if (!gaps.isEmpty()) {
            out.add("");
            out.add(heading);
        }
        for (Gap gap : gaps) {
            out.add("");
            out.add(gap.title + " (" + items(gap).size() + ")");
            Pattern.compile("\\S.{0," + WIDTH + "}(?= |$)")
                    .matcher("Next: " + gap.nextStep)
                    .results()
                    .forEach(line -> out.add("  " + line.group()));
            items(gap).forEach(item -> out.add("  - " + item));
        }
    }
}
