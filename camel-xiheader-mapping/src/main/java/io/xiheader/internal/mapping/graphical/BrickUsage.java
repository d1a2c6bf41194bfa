// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical;

import io.xiheader.internal.mapping.graphical.model.Brick;
import io.xiheader.internal.mapping.graphical.model.MappedField;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;

/** The bricks that some target fields reach, and how many readers each has. */
final class BrickUsage {
    private final IdentityHashMap<Brick, Integer> readers = new IdentityHashMap<>();
    private final List<Brick.Call> calls = new ArrayList<>();

    BrickUsage(List<MappedField> fields) {
        fields.stream().flatMap(field -> Stream.ofNullable(field.input())).forEach(this::visit);
    }

    private void visit(Brick.Wire wire) {
        if (readers.merge(wire.brick(), 1, Integer::sum) == 1 && wire.brick() instanceof Brick.Call call) {
            calls.add(call);
            call.arguments().values().forEach(this::visit);
        }
    }

    List<Brick.Call> calls() {
        return calls;
    }

    boolean isShared(Brick brick) {
        return readers.getOrDefault(brick, 0) > 1;
    }
}
