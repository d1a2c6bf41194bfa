// SPDX-License-Identifier: Apache-2.0
package io.xiheader.routing;

import java.util.List;
import java.util.stream.Stream;

/** What becomes of a message for which no rule gives a receiver: it is refused, ignored, or goes to these targets. */
public record NoReceiver(boolean ignore, List<Target> to) {
    public static final NoReceiver ERROR = new NoReceiver(false, List.of());
    public static final NoReceiver IGNORE = new NoReceiver(true, List.of());

    public NoReceiver {
        to = List.copyOf(to);
        if (ignore && !to.isEmpty()) {
            throw new IllegalArgumentException("a message cannot be both ignored and sent");
        }
    }

    public static NoReceiver sendTo(String... receivers) {
        return new NoReceiver(false, Stream.of(receivers).map(Target::of).toList());
    }
}
