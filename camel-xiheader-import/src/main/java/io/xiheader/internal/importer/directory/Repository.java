// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.directory;

import io.xiheader.content.Content;
import io.xiheader.header.InterfaceName;
import io.xiheader.internal.content.Spool;
import java.io.IOException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The objects of the Enterprise Services Repository that mappings and schemas are made of. Each is parsed only when it is needed. */
public final class Repository implements AutoCloseable {
    public static final Set<String> TYPES = Set.of(
            "MAPPING",
            "XI_TRAFO",
            "FUNC_LIB",
            "TRAFO_JAR",
            "ifmmessif",
            "ifmmessage",
            "ifmfaultm",
            "ifmtypedef",
            "ifmtypeenh",
            "ifmextdef",
            "idoc",
            "rfc");

    /** A reference to another object, with the number that orders those of one role. */
    public record Link(String role, int position, String type, List<String> key) {
        public String part(int index) {
            return index < key.size() ? key.get(index) : "";
        }

        public InterfaceName name() {
            return new InterfaceName(part(0), part(1));
        }
    }

    public record Item(InterfaceName name, List<Link> links, Content document) {
        public List<Link> links(String role) {
            return links.stream()
                    .filter(link -> link.role().equals(role))
                    .sorted(Comparator.comparingInt(Link::position))
                    .toList();
        }

        public byte[] bytes() throws IOException {
            return document.toBytes();
        }
    }

    private final Spool spool = new Spool();
    private final Map<String, Map<InterfaceName, Map<String, Item>>> items = new HashMap<>();

    /** The version is PI's id of this state of the object. */
    public void add(String type, InterfaceName name, String version, List<Link> links, InputStream document)
            throws IOException {
        items.computeIfAbsent(type, absent -> new TreeMap<>(Comparator.comparing(InterfaceName::toString)))
                .computeIfAbsent(name, absent -> new TreeMap<>())
                .put(version, new Item(name, links, spool.add(document)));
    }

    public boolean has(String type, InterfaceName name) {
        return items.getOrDefault(type, Map.of()).containsKey(name);
    }

    /** Throws a {@link NotCarriedOver} unless the exports hold it, in one version. */
    public Item get(String type, InterfaceName name, String noun) {
        Map<String, Item> versions = items.getOrDefault(type, Map.of()).getOrDefault(name, Map.of());
        if (versions.size() != 1) {
            throw new NotCarriedOver("the " + noun + " " + name.name() + " of " + name.namespace()
                    + (versions.isEmpty() ? " is not in the export" : " was exported in several versions"));
        }
        return versions.values().iterator().next();
    }

    public List<Item> all(String type) {
        return items.getOrDefault(type, Map.of()).values().stream()
                .flatMap(versions -> versions.values().stream())
                .toList();
    }

    @Override
    public void close() {
        spool.close();
    }
}
