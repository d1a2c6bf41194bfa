// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue;

/**
 * How many attempts a queue makes at once on one node.
 *
 * @param count the most attempts at a time, not counting those that have stalled
 * @param maxThreads the most attempts at a time, with those that have stalled
 */
public record Workers(int count, int maxThreads) {
    private static final int MAX_THREADS = 256;

    public Workers {
        if (count < 1) {
            throw new IllegalArgumentException("The number of workers is " + count + ", but must be at least 1");
        }
    }

    /** Never more than so many. */
    public static Workers fixed(int count) {
        return new Workers(count, count);
    }

    /** A worker whose call has stalled is replaced for as long as that call lasts. */
    public static Workers elastic(int count) {
        return new Workers(count, Math.max(count, MAX_THREADS));
    }

    public boolean isElastic() {
        return maxThreads > count;
    }
}
