// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.queue;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a queue that has several readers and is computed only once. What was computed is kept for the run. */
public final class BufferedCursor implements QueueCursor {
    private final Buffer buffer;
    private int nextContext;
    private List<Object> entries = List.of();
    private int position;

    private BufferedCursor(Buffer buffer) {
        this.buffer = buffer;
    }

    public static QueuePlan plan(QueuePlan queue) {
        return new QueuePlan(
                queue.label(),
                List.of(queue),
                queue.extent(),
                false,
                (plan, run) ->
                        new BufferedCursor(run.shared(plan, Buffer.class, () -> new Buffer(queue.open(run), run))));
    }

    @Override
    public boolean nextContext() {
        while (nextContext < buffer.contexts.size() || buffer.fill()) {
            List<Object> next = buffer.contexts.get(nextContext++);
            if (next != null) {
                entries = next;
                position = 0;
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean advance() {
        boolean more = position < entries.size();
        position += more ? 1 : 0;
        return more;
    }

    @Override
    public String value() {
        return Entries.release(entries.get(position - 1));
    }

    @Override
    public boolean gapAhead() {
        return nextContext == buffer.contexts.size()
                ? buffer.queue.gapAhead()
                : buffer.contexts.get(nextContext) == null;
    }

    @Override
    public void passGap() {
        if (nextContext++ == buffer.contexts.size()) {
            buffer.queue.passGap();
            buffer.contexts.add(null);
        }
    }

    private static final class Buffer {
        private final QueueCursor queue;
        private final QueueRun run;

        /** Null stands for a gap. */
        private final List<@Nullable List<Object>> contexts = new ArrayList<>();

        Buffer(QueueCursor queue, QueueRun run) {
            this.queue = queue;
            this.run = run;
        }

        boolean fill() {
            if (queue.gapAhead()) {
                queue.passGap();
                contexts.add(null);
                return true;
            }
            if (!queue.nextContext()) {
                return false;
            }
            List<Object> entries = new ArrayList<>();
            while (queue.advance()) {
                Object entry = Entries.hold(queue);
                run.use(Entries.bytes(entry));
                entries.add(entry);
            }
            run.use(32);
            contexts.add(List.copyOf(entries));
            return true;
        }
    }
}
