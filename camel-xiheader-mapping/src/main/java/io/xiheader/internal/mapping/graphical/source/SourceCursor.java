// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.source;

import io.xiheader.internal.mapping.graphical.queue.OpenCase;
import io.xiheader.internal.mapping.graphical.queue.QueueCursor;
import io.xiheader.internal.mapping.graphical.queue.QueuePlan;
import io.xiheader.internal.mapping.graphical.queue.QueueRun;

/** A source field's queue: its values in document order, with one context for each occurrence of its context element. */
final class SourceCursor implements QueueCursor {
    private final QueuePlan plan;
    private final FieldColumn field;
    private final FieldColumn context;
    private final boolean undecided;
    private final int totalGaps;
    private int nextOwner;
    private int gapsPassed;

    /** The occurrence of the context element that the cursor is in; -1 in a gap. */
    private int owner = -1;

    private int next;

    SourceCursor(QueuePlan plan, FieldColumn field, FieldColumn context, QueueRun run) {
        this.plan = plan;
        this.field = field;
        this.context = context;
        String reading = run.reading(OpenCase.MISSING_CONTEXT);
        this.undecided = reading.isEmpty();
        // A queue has at least one context.
        this.totalGaps = reading.equals("skip") ? (context.size() == 0 ? 1 : 0) : context.totalGaps();
    }

    private boolean atGap() {
        return gapsPassed < totalGaps && (nextOwner == context.size() || gapsPassed < context.gapsBefore(nextOwner));
    }

    @Override
    public boolean nextContext() {
        if (atGap()) {
            if (undecided && field.size() > 0 && field.ownerIn(context, field.size() - 1) >= nextOwner) {
                throw OpenCase.MISSING_CONTEXT
                        .failure("the field's context element is missing in one place, and present in a later one")
                        .in(plan);
            }
            passGap();
            return true;
        }
        if (nextOwner == context.size()) {
            return false;
        }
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
    public boolean gapAhead(boolean valueless) {
        return undecided && atGap();
    }

    @Override
    public void passGap() {
        gapsPassed++;
        owner = -1;
    }
}
