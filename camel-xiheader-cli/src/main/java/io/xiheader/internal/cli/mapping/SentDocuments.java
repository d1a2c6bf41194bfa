// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.mapping;

import io.xiheader.content.Content;
import io.xiheader.internal.cli.io.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What PI sent for one saved message, in the folder {@code FILE.sent}: a file for each receiver, such as {@code CRM.xml}
 * or {@code ACME/ORDERS.csv}. A receiver's further messages are {@code CRM.2.xml} and so on.
 */
public final class SentDocuments {
    public static final String FOLDER = ".sent";

    private final Map<String, Path> unmatched = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, Integer> counts = new HashMap<>();
    private final Collection<String> ignored;
    private final List<String> differences = new ArrayList<>();

    public SentDocuments(Path message, Collection<String> ignored) throws IOException {
        this.ignored = ignored;
        Path folder = message.resolveSibling(message.getFileName() + FOLDER);
        if (Files.notExists(folder)) {
            return;
        }
        try (Stream<Path> found = Files.walk(folder)) {
            for (Path file : found.filter(Files::isRegularFile).toList()) {
                if (!file.getFileName().toString().matches("(?i)\\..*|Thumbs\\.db|desktop\\.ini")) {
                    String name = folder.relativize(file)
                            .toString()
                            .replace('\\', '/')
                            .replaceFirst("\\.[A-Za-z]\\w*$", "")
                            .replaceFirst("\\.1$", "");
                    if (unmatched.put(name, file) != null) {
                        throw new BadInputException(folder + ": has two documents for " + name);
                    }
                }
            }
        }
        names.addAll(unmatched.keySet());
    }

    /** Whether a document was saved for this receiver. The others' mappings are not run. */
    public boolean has(String receiver) {
        return names.contains(receiver);
    }

    /** Takes the next message that the receiver would get. */
    public void compare(String receiver, Content mapped) throws IOException {
        int number = counts.merge(receiver, 1, Integer::sum);
        String name = receiver + (number == 1 ? "" : "." + number);
        Path sent = unmatched.remove(name);
        if (sent == null) {
            differences.add(name + ": the mapping gives this message, and none is saved for it");
        } else {
            DocumentDiff.of(Content.of(sent), mapped, ignored)
                    .forEach(difference -> differences.add(name + ": " + difference));
        }
    }

    public void failed(String receiver, String reason) {
        unmatched.keySet().removeIf(name -> name.matches("(?i)" + Pattern.quote(receiver) + "(\\.\\d+)?"));
        differences.add(receiver + ": " + reason);
    }

    /** All that was found, and the saved documents that no message has matched. */
    public List<String> differences() {
        return Stream.concat(
                        differences.stream(),
                        unmatched.keySet().stream()
                                .map(name -> name + ": PI sent this document, and the rules give none"))
                .toList();
    }
}
