// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.logging;

import io.xiheader.header.HeaderField;
import io.xiheader.header.XiHeader;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** Has this thread's log lines carry a message's id in the MDC, until it is closed. */
public final class LoggedMessage implements AutoCloseable {
    public static final String KEY = "xiMessageId";

    private final @Nullable String outer = MDC.get(KEY);

    private LoggedMessage() {}

    public static LoggedMessage of(XiHeader header) {
        LoggedMessage logged = new LoggedMessage();
        put(header.get(HeaderField.MESSAGE_ID));
        return logged;
    }

    @Override
    public void close() {
        put(outer);
    }

    private static void put(@Nullable String id) {
        if (id == null) {
            MDC.remove(KEY);
        } else {
            MDC.put(KEY, id);
        }
    }
}
