// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.queue;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** Shows the start of the queues that a failure came from. */
public final class QueueDisplay {
    private static final int MAX_ENTRIES = 24;
    private static final int MAX_QUEUES = 12;

    private QueueDisplay() {}

    /** One line for each queue. One that cannot be computed again without effect gives way to its own inputs. */
    public static String of(List<QueuePlan> queues, QueueRun run) {
        StringBuilder lines = new StringBuilder();
        Set<QueuePlan> seen = new HashSet<>();
        Deque<QueuePlan> open = new ArrayDeque<>(queues);
        for (int shown = 0; shown < MAX_QUEUES && !open.isEmpty(); ) {
            QueuePlan queue = open.removeFirst();
            if (!seen.add(queue)) {
                continue;
            }
            if (queue.isPure()) {
                lines.append("\n  ").append(queue.label()).append(": ").append(entries(queue, run));
                shown++;
            } else {
                open.addAll(queue.inputs());
            }
        }
        return lines.toString();
    }

    private static String entries(QueuePlan queue, QueueRun run) {
        StringBuilder text = new StringBuilder();
        try {
            QueueCursor cursor = FlatCursor.finite(queue).open(run);
            int room = MAX_ENTRIES;
            for (; room > 0; room--) {
                if (cursor.gapAhead()) {
                    cursor.passGap();
                    text.append("missing ");
                } else if (cursor.nextContext()) {
                    StringJoiner context = new StringJoiner(", ", "[", "] ");
                    for (; room > 0 && cursor.advance(); room--) {
                        context.add(Entries.hold(cursor) instanceof String value ? Entries.shown(value) : "failed");
                    }
                    text.append(context);
                } else {
                    break;
                }
            }
            text.append(room > 0 ? "" : "...");
        } catch (QueueFailure failure) {
            text.append("failed");
        }
        return text.toString().strip();
    }
}
