// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.lookup;

/** One of PI's communication channels. Only its name counts: it selects the endpoint that stands for it. */
public class Channel {
    private final String name;

    Channel(String name) {
        this.name = name;
    }

    public String getChannelName() {
        return name;
    }

    @Override
    public String toString() {
        return name;
    }
}
