// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.directory;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A communication channel, in one form for all kinds of export. What the export marks as a password is not in it.
 *
 * @param attributes those that have a value
 * @param tables those that have rows; a row maps columns to values
 * @param modules the names of its adapter modules, the adapter's own included
 * @param namesParties whether it picks the identifiers by which parties go on the wire
 */
public record Channel(
        Key key,
        boolean sender,
        String adapter,
        String transport,
        String protocol,
        Map<String, String> attributes,
        Map<String, List<Map<String, String>>> tables,
        Set<String> secretTables,
        List<String> modules,
        boolean namesParties) {

    /** A channel as configurations refer to it. A cache dump does so by an id, which then stands alone as the name. */
    public record Key(String party, String service, String name) {
        public static final Key NONE = new Key("", "", "");

        public Key {
            party = party.strip();
            service = service.strip();
            name = name.strip();
        }

        public static Key ofId(String id) {
            return new Key("", "", id);
        }

        @Override
        public String toString() {
            return Stream.of(party, service, name)
                    .filter(part -> !part.isEmpty())
                    .collect(Collectors.joining("/"));
        }
    }

    /** Empty if it is absent. */
    public String attribute(String name) {
        return attributes.getOrDefault(name, "");
    }

    public List<Map<String, String>> table(String name) {
        return tables.getOrDefault(name, List.of());
    }

    /** The names and values of its content conversion's parameters. */
    public List<Map.Entry<String, String>> conversionRows() {
        return table("file.conversionParameters").stream()
                .map(row -> Map.entry(
                        row.getOrDefault("file.addConvParamName", ""), row.getOrDefault("file.addConvParamValue", "")))
                .toList();
    }

    /** Whether it says all that the other one does. A file export holds a channel without its addresses. */
    boolean covers(Channel other) {
        return List.of(sender, adapter, protocol, modules, tables)
                        .equals(List.of(other.sender, other.adapter, other.protocol, other.modules, other.tables))
                && attributes.entrySet().containsAll(other.attributes.entrySet());
    }
}
