// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import io.xiheader.header.Priority;
import io.xiheader.header.XiHeader;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One receiver's copy of a message, without the documents.
 *
 * @param header must have a message id. Its queue id, if it is ExactlyOnceInOrder, names the copy's sequence.
 * @param receiver the receiver's name; empty if the consumer's route decides where the message goes
 * @param notBefore when its delay ends
 * @param expiresAt from when on it is no longer delivered
 * @param exceptionQueue where it should go if it expires, or empty.
 * @param routingEntry the name of the routing entry that decided, or empty
 * @param priorityRule the name of the priority rule that decided, or empty
 * @param values further headers, with plain values: texts, numbers, times, bytes, and lists and maps of these
 */
public record Copy(
        XiHeader header,
        String receiver,
        Priority priority,
        @Nullable Instant notBefore,
        @Nullable Instant expiresAt,
        String exceptionQueue,
        String routingEntry,
        String priorityRule,
        Map<String, Object> values) {
    /** The key among the values of what {@link #search} gives. */
    public static final String SEARCH = "CamelXiSearch";

    /** The key among the values of a resent copy, for the id of the copy that it repeats. */
    public static final String RESEND_OF = "CamelXiResendOf";

    /** The priority rule of a copy whose priority an operator has changed. */
    public static final String BY_OPERATOR = "(operator)";

    public static Copy of(XiHeader header, String receiver, Priority priority) {
        return new Copy(header, receiver, priority, null, null, "", "", "", Map.of());
    }

    /** The values by which it can be found, by the names of the search keys. */
    public Map<String, List<String>> search() {
        if (!(values.get(SEARCH) instanceof Map<?, ?> keys)) {
            return Map.of();
        }
        Map<String, List<String>> search = new TreeMap<>();
        keys.forEach((key, found) -> search.put(
                key.toString(), ((List<?>) found).stream().map(Object::toString).toList()));
        return search;
    }

    public Copy withValues(Map<String, Object> other) {
        return new Copy(
                header, receiver, priority, notBefore, expiresAt, exceptionQueue, routingEntry, priorityRule, other);
    }
}
