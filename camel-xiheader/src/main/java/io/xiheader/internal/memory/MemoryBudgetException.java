// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.memory;

/** A document that the {@link MemoryBudget} has no room for. The text is fit for its sender. */
public final class MemoryBudgetException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean tooLarge;

    private MemoryBudgetException(String message, boolean tooLarge) {
        super(message);
        this.tooLarge = tooLarge;
    }

    static MemoryBudgetException tooLarge(long capacity) {
        return new MemoryBudgetException(
                "the document needs more than the " + (capacity >> 20)
                        + " MB of memory that trees and mappings may take; give Java a larger heap with -Xmx",
                true);
    }

    static MemoryBudgetException busy() {
        return new MemoryBudgetException(
                "other documents hold the memory for trees and mappings; try again later", false);
    }

    /** True if the document would not fit even alone, so that another try cannot help. */
    public boolean isTooLarge() {
        return tooLarge;
    }
}
