// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.xpath;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step of a path that can be followed while streaming.
 *
 * @param deep whether {@code //} comes before it
 * @param namespace null for any
 * @param name null for any
 * @param position the number in a leading {@code [n]}, or 0
 */
record LocationStep(
        boolean deep,
        Kind kind,
        @Nullable String namespace,
        @Nullable String name,
        int position,
        @Nullable Filter filter) {
    static final LocationStep ANY_DESCENDANT = new LocationStep(true, Kind.ELEMENT, null, null, 0, null);

    LocationStep {
        // The parser interns its names, so equal names are mostly the same object, which is quick to compare.
        name = name == null ? null : name.intern();
    }

    enum Kind {
        ELEMENT,
        ATTRIBUTE,
        TEXT
    }

    boolean accepts(@Nullable String nodeNamespace, String nodeName) {
        return (name == null || name.equals(nodeName))
                && (namespace == null || namespace.equals(nodeNamespace == null ? "" : nodeNamespace));
    }

    LocationStep withFilter(@Nullable Filter other) {
        return new LocationStep(deep, kind, namespace, name, position, other);
    }

    /** Whether the predicate is known only at the element's end. */
    boolean waits() {
        return filter != null && filter.waits();
    }

    /** A predicate. */
    sealed interface Filter {
        boolean waits();
    }

    /** Some node on a path from the element passes the check. The empty path is the element itself. */
    record Some(List<LocationStep> path, Check check) implements Filter {
        @Override
        public boolean waits() {
            return path.isEmpty() || path.get(0).kind() != Kind.ATTRIBUTE;
        }
    }

    record Not(Filter filter) implements Filter {
        @Override
        public boolean waits() {
            return filter.waits();
        }
    }

    /** {@code and} if all must hold, and otherwise {@code or}. */
    record Junction(boolean all, List<Filter> filters) implements Filter {
        @Override
        public boolean waits() {
            return filters.stream().anyMatch(Filter::waits);
        }
    }
}
