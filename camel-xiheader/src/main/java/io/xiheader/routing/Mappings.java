// SPDX-License-Identifier: Apache-2.0
package io.xiheader.routing;

import io.xiheader.header.XiHeader;
import io.xiheader.internal.text.Names;
import java.util.List;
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

    /** What these and a further target for the same copy say together. */
    Mappings merge(Target target, XiHeader message) {
        Mappings other = target.mappings().usedBy(message);
        return new Mappings(
                either(request, other.request, target),
                either(response, other.response, target),
                either(fault, other.fault, target));
    }

    Mappings withoutNone() {
        UnaryOperator<String> real = text -> text.equals(NONE) ? "" : text;
        return new Mappings(real.apply(request), real.apply(response), real.apply(fault));
    }

    private static String either(String one, String other, Target target) {
        if (!one.isEmpty() && !other.isEmpty() && !one.equals(other)) {
            throw new RoutingException(
                    RoutingException.Kind.AMBIGUOUS_MAPPING,
                    "Two rules that hold send the message to " + target.describe() + " with different mappings");
        }
        return one.isEmpty() ? other : one;
    }
}
