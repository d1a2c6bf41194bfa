// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.hdr;

import io.xiheader.header.Priority;

/**
 * Converts between the adapter's priorities, where smaller is more urgent, and those of JMS.
 *
 * @param normal the adapter's priority of ordinary traffic
 */
public record PriorityScale(int normal) {
    public static final PriorityScale DEFAULT = new PriorityScale(1);

    /** Clamped to 0 to 9, so {@link #fromJms} does not always give the number back. */
    public int toJms(int adapterPriority) {
        return (int) Math.max(0, Math.min(9, mirror(adapterPriority)));
    }

    public int fromJms(int jmsPriority) {
        return (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, mirror(jmsPriority)));
    }

    private long mirror(int priority) {
        return (long) Priority.NORMAL.jms() + normal - priority;
    }
}
