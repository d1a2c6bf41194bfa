// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical;

import io.xiheader.internal.mapping.graphical.model.MappedField;
import io.xiheader.internal.mapping.graphical.structure.FieldDeclaration;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * A node of the target that a run may make: a mapped field or a mandatory structure.
 *
 * @param declaration null for a variable
 * @param field null if the mapping has no path through it
 */
record TargetOutline(
        String path,
        QName name,
        @Nullable FieldDeclaration declaration,
        @Nullable MappedField field,
        List<TargetOutline> children) {

    /** The fields of this subtree that have an input. */
    Stream<MappedField> connected() {
        return Stream.concat(
                Stream.ofNullable(field).filter(each -> each.input() != null),
                children.stream().flatMap(TargetOutline::connected));
    }
}
