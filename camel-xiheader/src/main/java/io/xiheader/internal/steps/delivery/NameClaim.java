// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.delivery;

import io.xiheader.header.MessageId;
import io.xiheader.internal.queue.ClaimedNames;
import java.io.IOException;
import java.util.Optional;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/**
 * One attempt's hold on a file's name. The name is stored before the file appears, so other nodes keep off it, and a
 * repeat finds the file of an attempt that got no answer.
 */
final class NameClaim {
    private final ClaimedNames names;
    private final MessageId holder;
    private final FileNaming.Folder folder;
    private final Optional<String> earlier;
    private final boolean isThere;
    private @Nullable String held;

    NameClaim(ClaimedNames names, MessageId holder, FileNaming.Folder folder, Message copy) throws IOException {
        this.names = names;
        this.holder = holder;
        this.folder = folder;
        String name = names.of(holder).orElse(null);
        this.isThere = name != null && folder.has(name);
        this.held = name == null || FileNaming.holdsOther(name, copy, folder) ? null : name;
        this.earlier = Optional.ofNullable(held);
    }

    FileNaming.Folder folder() {
        return folder;
    }

    /** The name of an earlier attempt, unless other bytes have it now. */
    Optional<String> earlier() {
        return earlier;
    }

    /** Whether an earlier attempt has left this file. */
    boolean isOwnFile(String name) {
        return isThere && earlier.equals(Optional.of(name));
    }

    /** False if the name is another's. */
    boolean take(String name) throws IOException {
        if (isOwnFile(name)) {
            return true;
        }
        if (folder.has(name)) {
            return false;
        }
        if (name.equals(held) || names.equals(ClaimedNames.NONE)) {
            return true;
        }
        // The last holder's file may have appeared since the first look.
        return hold(name) && !folder.has(name);
    }

    /** Without a look at the folder. */
    boolean hold(String name) {
        held = names.claim(holder, folder.placeOf(name), name) ? name : null;
        return held != null;
    }

    /** After a failure, leaves the name to others if it is sure that no file has it. */
    void giveUp() {
        try {
            if (held != null && !folder.has(held)) {
                names.release(holder);
            }
        } catch (IOException noAnswer) {
            // The name waits for the next attempt.
        }
    }
}
