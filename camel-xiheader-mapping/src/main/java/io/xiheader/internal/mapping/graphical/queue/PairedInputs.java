// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.queue;

/** The inputs of a function, whose contexts are paired by position. */
final class PairedInputs {
    final QueueCursor[] cursors;

    /** Which inputs have no context left, while others go on. */
    final boolean[] exhausted;

    private final boolean[] finite;
    private final boolean anyFinite;

    PairedInputs(QueuePlan plan, QueueRun run) {
        cursors = plan.openInputs(run);
        exhausted = new boolean[cursors.length];
        finite = new boolean[cursors.length];
        boolean any = false;
        for (int i = 0; i < finite.length; i++) {
            finite[i] = plan.inputs().get(i).isFinite();
            any |= finite[i];
        }
        anyFinite = any;
    }

    boolean nextContext() {
        boolean moved = !anyFinite;
        for (int i = 0; i < cursors.length; i++) {
            if (finite[i] && !exhausted[i]) {
                exhausted[i] = !cursors[i].nextContext();
                moved |= !exhausted[i];
            }
        }
        for (int i = 0; moved && i < cursors.length; i++) {
            if (!finite[i]) {
                cursors[i].nextContext();
            }
        }
        return moved;
    }

    boolean gapAhead() {
        boolean any = false;
        for (int i = 0; i < cursors.length; i++) {
            if (finite[i] && !exhausted[i]) {
                if (!cursors[i].gapAhead()) {
                    return false;
                }
                any = true;
            }
        }
        return any;
    }

    void passGap() {
        for (int i = 0; i < cursors.length; i++) {
            if (finite[i] && !exhausted[i]) {
                cursors[i].passGap();
            }
        }
    }

    static String fewerContexts(int pin) {
        return "input " + (pin + 1) + " has fewer contexts than another input";
    }
}
