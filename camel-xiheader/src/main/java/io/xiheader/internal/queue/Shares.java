// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue;

import io.xiheader.header.Priority;

/** The weights by which the priorities share the deliveries while all have a backlog. Each is at least 1. */
public record Shares(int high, int normal, int low) {
    public static final Shares DEFAULT = new Shares(75, 20, 5);

    public Shares {
        if (high < 1 || normal < 1 || low < 1) {
            throw new IllegalArgumentException(
                    "The shares are " + high + "/" + normal + "/" + low + ", but each must be at least 1");
        }
    }

    public int of(Priority priority) {
        return switch (priority) {
            case HIGH -> high;
            case NORMAL -> normal;
            case LOW -> low;
        };
    }
}
