// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.queue;

import io.xiheader.internal.mapping.MappingRun;
import io.xiheader.internal.text.Printable;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** What the cursors of one message share. For one thread. */
public final class QueueRun {
    private static final int FIRST_RESERVATION = 64 << 10;

    private final MappingRun message;
    private final Map<OpenCase, String> readings;
    private final Map<String, String> defaults;
    private final IdentityHashMap<Object, Object> shared = new IdentityHashMap<>();
    private long used;
    private long reserved;

    /** The {@code defaults} are for parameters that the message's run has no value for. */
    public QueueRun(MappingRun message, Map<OpenCase, String> readings, Map<String, String> defaults) {
        this.message = message;
        this.readings = readings;
        this.defaults = defaults;
    }

    public MappingRun message() {
        return message;
    }

    /** Empty if none was chosen. */
    public String reading(OpenCase open) {
        return readings.getOrDefault(open, "");
    }

    /** Whether this reading was chosen, for a case that has come up. Fails if none was. */
    public boolean reads(OpenCase open, String reading, String what) {
        if (reading(open).isEmpty()) {
            throw open.failure(what);
        }
        return reading(open).equals(reading);
    }

    public String parameter(String name) {
        String value = message.parameters().getOrDefault(name, defaults.get(name));
        if (value == null) {
            String shown = Printable.shown(name);
            throw new QueueFailure(
                    "the parameter " + shown + " has no value. Add " + shown + "=VALUE to the mapping's URI");
        }
        return value;
    }

    /** This run's one object for a key, which is compared by identity. */
    public <T> T shared(Object key, Class<T> type, Supplier<T> maker) {
        Object value = shared.get(key);
        if (value == null) {
            value = maker.get(); // may itself ask for shared objects
            shared.put(key, value);
        }
        return type.cast(value);
    }

    /** Counts bytes that are kept or, if negative, let go, against the memory budget. */
    public void use(long bytes) {
        used += bytes;
        if (used > reserved) {
            long more = used - reserved + Math.max(FIRST_RESERVATION, used / 16);
            message.reserve(more);
            reserved += more;
        }
    }
}
