// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.source;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** A step of the source paths that a mapping reads. The top one is the document. It changes only during loading. */
final class SourcePath {
    final int id;
    final QName name;
    final @Nullable SourcePath parent;

    /** Elements and attributes by local name, with one entry for each namespace. */
    final Map<String, List<SourcePath>> elements = new HashMap<>();

    final Map<String, List<SourcePath>> attributes = new HashMap<>();

    /** Whether its values are read, and not only those of its descendants. */
    boolean valued;

    /** The twin that holds the subtree as XML text. */
    @Nullable
    SourcePath asXml;

    SourcePath(int id, QName name, @Nullable SourcePath parent) {
        this.id = id;
        this.name = name;
        this.parent = parent;
    }

    static @Nullable SourcePath find(
            Map<String, List<SourcePath>> steps, @Nullable String namespace, String localName) {
        List<SourcePath> named = steps.get(localName);
        for (int i = 0; named != null && i < named.size(); i++) {
            if (named.get(i).name.getNamespaceURI().equals(namespace == null ? "" : namespace)) {
                return named.get(i);
            }
        }
        return null;
    }
}
