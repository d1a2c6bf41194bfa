// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.routing;

import io.xiheader.header.HeaderField;
import io.xiheader.header.InterfaceName;
import io.xiheader.internal.importer.directory.Gap;
import io.xiheader.internal.importer.directory.Pi;
import io.xiheader.match.Match;
import io.xiheader.routing.Condition;
import io.xiheader.routing.Operand;
import java.util.Map;
import java.util.Set;

/** The routing entry that is being written, as its translators share it. The attributes are the adapters' that its conditions read. */
record EntryDraft(
        DirectoryTranslator whole, String name, Match match, Pi.Configuration source, Set<Operand.Dynamic> attributes) {
    /** The sender's interface; empty where the key does not name one. */
    InterfaceName sent() {
        return source.key == null
                ? InterfaceName.NONE
                : new InterfaceName(
                        DirectoryKeys.exact(match, HeaderField.INTERFACE),
                        DirectoryKeys.exact(match, HeaderField.INTERFACE_NAMESPACE));
    }

    /** Notes that the entry needs the placeholders in this text. */
    void uses(String text) {
        if (!whole.placeholders.keysIn(text).isEmpty()) {
            whole.report.needsValues(name);
        }
    }

    /** Reports a gap, and gives the text for its todo. */
    String todo(Gap gap, String detail) {
        String text = detail.replaceAll("\\p{Cc}+", " ").strip();
        note(gap, text);
        return text;
    }

    void note(Gap gap, String detail) {
        whole.report.add(gap, name, detail);
    }

    /** The condition that a message is of this operation. The Directory seldom says how to tell. */
    Condition isOperation(String operation) {
        InterfaceName root = source.roots.get(operation);
        if (root == null || !root.name().matches("[\\p{L}_][\\p{L}\\p{Nd}_.-]*")) {
            return new Condition.Todo(todo(Gap.OPERATION, "test for the operation " + operation));
        }
        return Operand.xpath(whole.prefixes.rewrite("/op:" + root.name(), Map.of("op", root.namespace())))
                .exists();
    }
}
