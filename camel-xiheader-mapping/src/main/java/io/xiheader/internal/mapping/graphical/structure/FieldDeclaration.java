// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.structure;

import java.util.List;
import java.util.function.Supplier;
import javax.xml.namespace.QName;

/**
 * An element or attribute that the target may have.
 *
 * @param max {@link Integer#MAX_VALUE} if there is no limit
 * @param children in the order of the output. They are read on demand, since types may be recursive
 */
public record FieldDeclaration(QName name, Kind kind, int min, int max, Supplier<List<FieldDeclaration>> children) {
    /** A structure holds elements and no text of its own; a value may still have attributes. */
    public enum Kind {
        ATTRIBUTE,
        VALUE,
        STRUCTURE
    }

    public FieldDeclaration occurring(int least, int most) {
        return new FieldDeclaration(name, kind, least, most, children);
    }
}
