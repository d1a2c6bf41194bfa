// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.routing;

import io.xiheader.header.InterfaceName;
import io.xiheader.internal.importer.directory.Gap;
import io.xiheader.internal.importer.directory.Pi;
import io.xiheader.match.Match;
import io.xiheader.routing.Condition;
import io.xiheader.routing.Operand;
import java.util.Map;

/** The routing entry that is being written, as its translators share it. */
record EntryDraft(DirectoryTranslator whole, String name, Match match, Pi.Configuration source) {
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
