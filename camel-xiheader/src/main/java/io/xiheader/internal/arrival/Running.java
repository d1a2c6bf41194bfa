// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.arrival;

import io.xiheader.component.XiHeaderConstants;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/**
 * The exchanges under way. A bean may send new exchanges from any thread, and they have nothing of the one that it works
 * on but its headers. Each exchange holds its id in a string of its own, so the very object tells a bean's message from
 * a sender's repeat.
 */
final class Running {
    private static final Map<SameObject, Lineage> BY_ID = new ConcurrentHashMap<>();

    private final Lineage lineage;
    private volatile @Nullable SameObject key;

    Running(Lineage lineage) {
        this.lineage = lineage;
    }

    /** Notes the id that the exchange has now. Only the thread that routes it may read its headers. */
    void update(Message message) {
        SameObject known = key;
        if (message.getHeader(XiHeaderConstants.MESSAGE_ID) instanceof String id && !new SameObject(id).equals(known)) {
            end();
            SameObject own = new SameObject(new String(id.toCharArray()));
            message.setHeader(XiHeaderConstants.MESSAGE_ID, own.id);
            key = own;
            BY_ID.put(own, lineage);
        }
    }

    void end() {
        SameObject known = key;
        if (known != null) {
            BY_ID.remove(known);
        }
    }

    /** The exchange from whose headers the message has its id. */
    static @Nullable Lineage sourceOf(Message message) {
        Object id = message.getHeader(XiHeaderConstants.MESSAGE_ID);
        return id == null ? null : BY_ID.get(new SameObject(id));
    }

    private record SameObject(Object id) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof SameObject that && id == that.id;
        }

        @Override
        public int hashCode() {
            return System.identityHashCode(id);
        }
    }
}
