// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.directory;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Narrows a directory to some senders and interfaces, so that they can move before the others. */
public final class ImportScope {
    private final List<String> names;

    /** Each name is a sender's, as {@code SERVICE} or {@code PARTY/SERVICE}, or an interface's. None means all. */
    public ImportScope(List<String> names) {
        this.names = names.stream().map(String::strip).toList();
    }

    public boolean isAll() {
        return names.isEmpty();
    }

    /** Throws an {@link ImportException} for a name that no configuration has. */
    public void apply(Directory directory, ImportReport report) {
        if (isAll()) {
            return;
        }
        Set<String> known = new TreeSet<>();
        directory.configurations.forEach(read -> known.addAll(namesOf(read.key)));
        for (String name : names) {
            if (!known.contains(name)) {
                throw new ImportException("No configuration has the sender or interface '" + name + "'. There are: "
                        + known.stream().limit(30).collect(Collectors.joining(", "))
                        + (known.size() > 30 ? ", ..." : ""));
            }
        }
        for (Pi.Configuration read : directory.configurations) {
            if (read.key != null && !selects(read.key) && hasWildcard(read.key)) {
                report.add(Gap.WILDCARD_LEFT_OUT, read.key.name() + " from " + read.key.service(), "");
            }
        }
        directory.configurations.removeIf(read -> !selects(read.key));
        directory.interfaceDeterminations.removeIf(each -> !selects(each.key()) && !hasWildcard(each.key()));
        directory.looseReceivers.clear();
    }

    private boolean selects(Pi.@Nullable Key key) {
        return namesOf(key).stream().anyMatch(names::contains);
    }

    private static boolean hasWildcard(Pi.Key key) {
        return Stream.of(key.party(), key.service(), key.name())
                .anyMatch(field -> field.strip().equals("*"));
    }

    private static List<String> namesOf(Pi.@Nullable Key key) {
        if (key == null) {
            return List.of();
        }
        String service = key.service().strip();
        return List.of(
                key.name().strip(),
                service,
                key.party().isBlank() ? service : key.party().strip() + "/" + service);
    }
}
