// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.model;

import java.util.Map;

/** A box of the mapping editor. Where one box feeds several others, they hold the same instance. */
public sealed interface Brick {
    /**
     * A field of the source document.
     *
     * @param context the path of an ancestor; empty for the parent
     */
    record Source(String path, String context, boolean asXml) implements Brick {}

    /** Reads the variable that is a target field of this path. */
    record Variable(String path) implements Brick {}

    /**
     * A call of a function.
     *
     * @param library {@link #STANDARD}, or the name of one of the mapping's libraries
     * @param arguments by pin; a pin that is not connected is absent
     */
    record Call(String library, String name, Map<Integer, Wire> arguments, Map<String, Binding> bindings)
            implements Brick {
        public static final String STANDARD = "dflt";
    }

    /** What is connected to a pin: a brick, and which of its results. */
    record Wire(Brick brick, int result) {}

    /**
     * A setting of a function.
     *
     * @param parameter the mapping's parameter that gives the text; empty if it is fixed
     * @param entries of a table, a calendar or a sort order
     */
    record Binding(String text, String parameter, Map<String, String> entries) {}
}
