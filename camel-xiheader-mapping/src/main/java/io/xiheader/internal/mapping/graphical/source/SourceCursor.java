// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.source;

import io.xiheader.internal.mapping.graphical.queue.OpenCase;
import io.xiheader.internal.mapping.graphical.queue.QueueCursor;
import io.xiheader.internal.mapping.graphical.queue.QueueRun;

/** A source field's queue: its values in document order, with one context for each occurrence of its context element. */
final class SourceCursor implements QueueCursor {
    private final FieldColumn field;
    private final FieldColumn context;
    private final boolean gapsShow;
    private final boolean gapsAreContexts;
    private final int totalGaps;
    private int nextOwner;
    private int gapsPassed;

    /** The occurrence of the context element that the cursor is in; -1 in a gap. */
    private int owner = -1;

    private int next;
    private boolean begun;

    SourceCursor(FieldColumn field, FieldColumn context, QueueRun run) {
        this.field = field;
        this.context = context;
        String reading = run.reading(OpenCase.MISSING_CONTEXT);
        this.gapsShow = reading.isEmpty();
        this.gapsAreContexts = reading.equals("empty");
        this.totalGaps = context.totalGaps();
    }

    private boolean atGap() {
        return gapsPassed < totalGaps && (nextOwner == context.size() || gapsPassed < context.gapsBefore(nextOwner));
    }

    @Override
    public boolean nextContext() {
        boolean first = !begun;
        begun = true;
        if (gapsAreContexts && atGap()) {
            passGap();
            return true;
        }
        if (nextOwner == context.size()) {
            return first; // a queue has at least one context
        }
        gapsPassed = context.gapsBefore(nextOwner);
        owner = nextOwner++;
        while (next < field.size() && field.ownerIn(context, next) < owner) {
            next++;
        }
        return true;
    }

    @Override
    public boolean advance() {
        if (next < field.size() && field.ownerIn(context, next) == owner) {
            next++;
            return true;
        }
        return false;
    }

    @Override
    public String value() {
        return field.text(next - 1);
    }

    @Override
    public boolean gapAhead() {
        return gapsShow && atGap();
    }

    @Override
    public void passGap() {
        gapsPassed++;
        owner = -1;
    }
}
