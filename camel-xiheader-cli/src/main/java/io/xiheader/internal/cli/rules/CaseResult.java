// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.rules;

import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.Priority;
import io.xiheader.internal.cli.io.BadInputException;
import io.xiheader.rules.Explanation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What becomes of a message, or is expected to. As a file it has a line for each copy, such as {@code ACME/ORDERS
 * priority=high interface=Order_In}, or else the one line {@code (ignored)} or {@code (refused)}.
 *
 * @param verdict one of the two words, or empty if there are copies
 */
record CaseResult(String verdict, List<Line> lines) {
    static final String IGNORED = "(ignored)";
    static final String REFUSED = "(refused)";

    private static final List<String> KEYS = List.of("priority", "interface", "namespace");
    private static final Pattern BEFORE_KEY = Pattern.compile("\\s+(?=\\w+\\s*=)");

    /** A copy. Where it is expected, a key that is left out is not compared. */
    record Line(String receiver, Map<String, String> values) {
        boolean admits(Line actual) {
            return receiver.equals(actual.receiver) && actual.values.entrySet().containsAll(values.entrySet());
        }

        @Override
        public String toString() {
            return receiver
                    + KEYS.stream()
                            .filter(values::containsKey)
                            .map(key -> " " + key + "=" + values.get(key))
                            .collect(Collectors.joining());
        }
    }

    static CaseResult of(Explanation explanation, Priority own) {
        List<Line> lines = explanation.copies().stream()
                .map(copy -> {
                    InterfaceName name = copy.copy().header().receiverInterface();
                    return new Line(
                            copy.copy().receiver(),
                            Map.of(
                                    "priority",
                                    copy.priority(own).toString(),
                                    "interface",
                                    name.name(),
                                    "namespace",
                                    name.namespace()));
                })
                .toList();
        return new CaseResult(explanation.failure() != null ? REFUSED : lines.isEmpty() ? IGNORED : "", lines);
    }

    static CaseResult read(Path file) throws IOException {
        Set<String> verdicts = new HashSet<>();
        List<Line> lines = new ArrayList<>();
        List<String> typed = CaseText.read(file).lines().toList();
        for (int i = 0; i < typed.size(); i++) {
            String line = typed.get(i).replaceFirst("(^|\\s)#.*", "").strip();
            try {
                if (line.equalsIgnoreCase(IGNORED) || line.equalsIgnoreCase(REFUSED)) {
                    verdicts.add(line.toLowerCase(Locale.ROOT));
                } else if (!line.isEmpty()) {
                    lines.add(parse(line));
                }
            } catch (IllegalArgumentException e) {
                throw new BadInputException(file + ":" + (i + 1) + ": " + e.getMessage(), e);
            }
        }
        if (verdicts.size() != (lines.isEmpty() ? 1 : 0)) {
            throw new BadInputException(
                    file + ": expected a line for each copy, or else " + IGNORED + " or " + REFUSED + " alone");
        }
        return new CaseResult(String.join("", verdicts), lines);
    }

    private static Line parse(String line) {
        List<String> words = BEFORE_KEY.splitAsStream(line).toList();
        Map<String, String> values = new HashMap<>();
        for (String word : words.subList(1, words.size())) {
            String key = word.substring(0, word.indexOf('=')).strip().toLowerCase(Locale.ROOT);
            String value = word.substring(word.indexOf('=') + 1).strip();
            if (!KEYS.contains(key)
                    || values.put(
                                    key,
                                    key.equals("priority")
                                            ? Priority.parse(value).toString()
                                            : value)
                            != null) {
                throw new IllegalArgumentException(
                        "unexpected '" + key + "='; a line may have " + String.join(", ", KEYS) + ", each once");
            }
        }
        return new Line(Address.parse(words.get(0)).toString(), values);
    }

    /** How the actual outcome differs from this one, in words; nothing if it is as expected. */
    List<String> differences(CaseResult actual) {
        List<String> differences = new ArrayList<>();
        if (!verdict.equals(actual.verdict) && !verdict.isEmpty()) {
            differences.add("missing:    " + verdict);
        }
        lines.stream()
                .filter(line -> actual.lines.stream().noneMatch(line::admits))
                .forEach(line -> differences.add("missing:    " + line));
        if (!verdict.equals(actual.verdict) && !actual.verdict.isEmpty()) {
            differences.add("unexpected: " + actual.verdict);
        }
        actual.lines.stream()
                .filter(copy -> lines.stream().noneMatch(line -> line.admits(copy)))
                .forEach(copy -> differences.add("unexpected: " + copy));
        if (differences.isEmpty()) {
            // A line with only a receiver matches any of its copies, so the copies must be counted too.
            Map<String, Long> made = actual.copiesByReceiver();
            copiesByReceiver().forEach((receiver, expected) -> {
                if (!expected.equals(made.get(receiver))) {
                    differences.add("copies:     " + receiver + " gets " + made.get(receiver) + ", not " + expected);
                }
            });
        }
        return differences;
    }

    private Map<String, Long> copiesByReceiver() {
        return lines.stream().collect(Collectors.groupingBy(Line::receiver, TreeMap::new, Collectors.counting()));
    }

    String toText() {
        return (verdict.isEmpty() ? lines.stream().map(Line::toString).collect(Collectors.joining("\n")) : verdict)
                + "\n";
    }
}
