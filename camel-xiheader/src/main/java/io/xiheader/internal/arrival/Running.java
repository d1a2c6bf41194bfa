// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.arrival;

import io.xiheader.component.XiHeaderConstants;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/**
 * The exchanges under way. A bean may send new exchanges from any thread, and they have nothing of the one that it works
 * on but its headers. Each exchange holds its id in a string of its own, so the very object tells a bean's message from
 * a sender's repeat.
 */
final class Running {
    /** Weak, since not every exchange announces its end. */
    private static final Set<Lineage> ALL = Collections.newSetFromMap(new WeakHashMap<>());

    private Running() {}

    static void add(Lineage lineage, Message message) {
        if (message.getHeader(XiHeaderConstants.MESSAGE_ID) instanceof String id) {
            message.setHeader(XiHeaderConstants.MESSAGE_ID, new String(id.toCharArray()));
        }
        synchronized (ALL) {
            ALL.add(lineage);
        }
    }

    static void remove(Lineage lineage) {
        synchronized (ALL) {
            ALL.remove(lineage);
        }
    }

    /** The exchange from whose headers the message has its id. */
    static @Nullable Lineage sourceOf(Message message) {
        Object id = message.getHeader(XiHeaderConstants.MESSAGE_ID);
        if (id == null) {
            return null;
        }
        synchronized (ALL) {
            for (Lineage lineage : ALL) {
                Exchange exchange = lineage.exchange();
                if (exchange != null && exchange.getMessage().getHeader(XiHeaderConstants.MESSAGE_ID) == id) {
                    return lineage;
                }
            }
        }
        return null;
    }
}
