// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.function;

import io.xiheader.internal.mapping.graphical.model.Brick;
import io.xiheader.internal.mapping.graphical.queue.Entries;
import io.xiheader.internal.mapping.graphical.queue.QueueFailure;
import io.xiheader.internal.mapping.graphical.queue.QueueRun;
import java.util.Map;

/** The settings of one brick in one run. Each is fixed, or is bound to a parameter of the mapping. */
record FunctionSettings(Map<String, Brick.Binding> bindings, QueueRun run) {
    /** Empty if it is not set. */
    String text(String name) {
        Brick.Binding binding = bindings.get(name);
        if (binding == null) {
            return "";
        }
        return binding.parameter().isEmpty() ? binding.text() : run.parameter(binding.parameter());
    }

    int number(String name, int ifEmpty) {
        String text = text(name).strip();
        try {
            return text.isEmpty() ? ifEmpty : Integer.parseInt(text);
        } catch (NumberFormatException e) {
            throw new QueueFailure("its setting " + name + " is " + Entries.shown(text) + ", which is no integer", e);
        }
    }

    Map<String, String> entries(String name) {
        Brick.Binding binding = bindings.get(name);
        return binding == null ? Map.of() : binding.entries();
    }
}
