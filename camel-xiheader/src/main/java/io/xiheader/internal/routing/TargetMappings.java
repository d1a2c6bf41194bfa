// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.routing;

import io.xiheader.header.InterfaceName;
import io.xiheader.header.XiHeader;
import io.xiheader.routing.Mappings;
import io.xiheader.routing.RoutingException;
import io.xiheader.routing.Target;

/** Works out a copy's mappings from the targets that lead to it. */
final class TargetMappings {
    private TargetMappings() {}

    /** Whether a target names neither an interface nor a mapping, and so leaves both to its entry's interfaces. */
    static boolean isBare(Target target) {
        return target.receiverInterface().equals(InterfaceName.NONE)
                && target.mappings().isEmpty();
    }

    /** Adds those of a target's mappings that apply to the message: only a synchronous call has a response. */
    static Mappings merge(Mappings known, Target target, XiHeader message) {
        Mappings added = target.mappings();
        if (added.isEmpty()) {
            return known;
        }
        return new Mappings(
                either(known.request(), added.request(), target),
                message.isBestEffort() ? either(known.response(), added.response(), target) : "",
                message.isBestEffort() ? either(known.fault(), added.fault(), target) : "");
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
