// SPDX-License-Identifier: Apache-2.0
package io.xiheader.routing;

import io.xiheader.internal.text.Names;

/** The Camel endpoints that map a copy, and for a synchronous call its response and its fault. Each may be empty. */
public record Mappings(String request, String response, String fault) {
    public static final Mappings EMPTY = new Mappings("", "", "");

    /** In place of an endpoint: copies that were stored with a mapping may now go without one. */
    public static final String NONE = "none";

    public Mappings {
        request = Names.line("mapping", request);
        response = Names.line("responseMapping", response);
        fault = Names.line("faultMapping", fault);
    }

    public boolean isEmpty() {
        return equals(EMPTY);
    }
}
