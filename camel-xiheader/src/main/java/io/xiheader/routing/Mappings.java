// SPDX-License-Identifier: Apache-2.0
package io.xiheader.routing;

import io.xiheader.header.XiHeader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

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

    /** The three texts, in the order of the components. */
    List<String> all() {
        return List.of(request, response, fault);
    }

    /** The part that applies to a message: only a synchronous call has a response. */
    Mappings usedBy(XiHeader message) {
        return isEmpty() || message.isBestEffort() ? this : new Mappings(request, "", "");
    }

    /** What the two say together; empty if they contradict each other. */
    Optional<Mappings> merge(Mappings other) {
        List<String> merged = new ArrayList<>(all());
        for (int i = 0; i < merged.size(); i++) {
            String theirs = other.all().get(i);
            if (merged.get(i).isEmpty()) {
                merged.set(i, theirs);
            } else if (!theirs.isEmpty() && !theirs.equals(merged.get(i))) {
                return Optional.empty();
            }
        }
        return Optional.of(new Mappings(merged.get(0), merged.get(1), merged.get(2)));
    }

    Mappings withoutNone() {
        UnaryOperator<String> real = text -> text.equals(NONE) ? "" : text;
        return new Mappings(real.apply(request), real.apply(response), real.apply(fault));
    }
}
