// SPDX-License-Identifier: Apache-2.0
package io.xiheader.rules;

import io.xiheader.match.Conflict;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Collects what is wrong with one rule set, and knows the line that each of its parts came from. */
final class Problems {
    static final int LIMIT = 1000;
    private static final int KEPT = 10 * LIMIT;
    private static final int SUGGESTIONS = 50;
    private static final int COMPARED_WORDS = 200_000;

    private final String source;
    private final List<Problem> found = new ArrayList<>();
    private final IdentityHashMap<Object, Integer> lines = new IdentityHashMap<>();
    private int count;
    private final Set<String> leftOut = new HashSet<>();

    Problems(String source) {
        this.source = source;
    }

    <T> T at(int line, T part) {
        lines.put(part, line);
        return part;
    }

    /** " (line 7)", or nothing for a part that came from no file. */
    String where(Object part) {
        return lines.containsKey(part) ? " (line " + lines.get(part) + ")" : "";
    }

    void add(int line, String message) {
        keep(new Problem(source, line, message, null));
    }

    void addAbout(Object part, String message) {
        add(lines.getOrDefault(part, 0), message);
    }

    void add(Conflict conflict, String message) {
        keep(new Problem(source, lines.getOrDefault(conflict.second(), 0), message, conflict));
    }

    private void keep(Problem problem) {
        if (count++ < KEPT) {
            found.add(problem);
        }
    }

    /** Notes a part that has a problem of its own, so that those which name it are not blamed too. */
    void leftOut(String part) {
        leftOut.add(part);
    }

    boolean isLeftOut(String part) {
        return leftOut.contains(part);
    }

    int count() {
        return count;
    }

    void throwIfAny() {
        if (found.isEmpty()) {
            return;
        }
        List<Problem> listed = new ArrayList<>(found.stream()
                .distinct()
                .sorted(Comparator.comparingInt(Problem::line))
                .limit(LIMIT)
                .toList());
        if (listed.size() == LIMIT || count > KEPT) {
            listed.add(new Problem(source, 0, "only the first " + listed.size() + " problems are listed", null));
        }
        throw new RulesException(listed);
    }

    /** The known word that is nearest to a mistyped one, if any is near. */
    Optional<String> nearest(String typed, Collection<String> known) {
        if (count > SUGGESTIONS || (long) count * known.size() > COMPARED_WORDS || typed.length() > 200) {
            return Optional.empty();
        }
        String lower = typed.toLowerCase(Locale.ROOT);
        return known.stream()
                .map(word -> Map.entry(word, distance(lower, word.toLowerCase(Locale.ROOT))))
                .filter(candidate -> candidate.getValue() <= Math.max(2, typed.length() / 3))
                .min(Map.Entry.<String, Integer>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey);
    }

    private static int distance(String one, String other) {
        int[] row = IntStream.rangeClosed(0, other.length()).toArray();
        for (int i = 0; i < one.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 1; j < row.length; j++) {
                int replaced = diagonal + (one.charAt(i) == other.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[other.length()];
    }
}
