// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.engine;

import io.xiheader.content.Part;
import io.xiheader.header.XiHeader;
import io.xiheader.queue.MessageOrigin;
import org.jspecify.annotations.Nullable;

/** What the steps tell the monitor besides the queued messages. Nothing here fails, and without a store nothing is kept. */
public interface Records {

    /** For a component without a store. */
    Records NONE = new Records() {};

    /** A message was refused. If its header is null, what the failure knows of it is kept. */
    default void refused(@Nullable XiHeader header, Throwable cause, MessageOrigin origin) {}

    /**
     * A password was wrong.
     *
     * @param login empty if the name is no login: people type passwords there
     */
    default void wrongLogin(boolean console, String login, String address) {}

    /** A rule has ignored a message. */
    default void ignored(XiHeader header) {}

    /** A mapping has made this document of the stored copy with this number. */
    default void sent(long number, Part document) {}
}
