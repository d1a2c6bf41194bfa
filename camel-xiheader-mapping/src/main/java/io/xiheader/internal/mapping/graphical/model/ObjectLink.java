// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.model;

import java.util.List;
import org.w3c.dom.Element;

/**
 * A reference to a structure, a function library or an archive.
 *
 * @param type PI's {@code typeID}, such as {@code xsd}, {@code ifmmessage} or {@code FUNC_LIB}
 * @param key the object's key: in the ESR, its name and namespace; in Cloud Integration, its file and folder
 * @param position for a structure, the number of its message
 */
public record ObjectLink(String type, List<String> key, int position) {
    static ObjectLink of(Element key, int position) {
        return new ObjectLink(
                key.getAttribute("typeID"),
                MappingXml.all(key, "elem").stream()
                        .map(Element::getTextContent)
                        .toList(),
                position);
    }

    public String name() {
        return key.isEmpty() ? "" : key.get(0);
    }

    /** The object's name as that of a file, to which an ending may have to be added. */
    public String fileName() {
        return name().replaceAll("[/\\\\:*?\"<>|]", "_");
    }

    /** The last step of the folder that Cloud Integration keeps the file in. */
    public String folder() {
        return key.size() > 1 && key.get(1).startsWith("src/") ? key.get(1).replaceFirst(".*/", "") : "";
    }
}
