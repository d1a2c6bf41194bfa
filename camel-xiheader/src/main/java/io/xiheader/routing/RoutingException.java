// SPDX-License-Identifier: Apache-2.0
package io.xiheader.routing;

import io.xiheader.internal.text.Printable;
import org.jspecify.annotations.Nullable;

/** A message that the rules cannot route. The text is fit for its sender: it holds no endpoint and no line break. */
public final class RoutingException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Why. */
    public enum Kind {
        /** The sender has routing entries, but none for this interface. */
        NO_ENTRY,
        NO_RECEIVER,
        /** The receiver has interfaces, and the condition of none holds. */
        NO_INTERFACE,
        UNKNOWN_RECEIVER,
        UNAUTHORISED_RECEIVER,
        /** A synchronous call would have more than one copy. */
        SEVERAL_RECEIVERS,
        /** Rules that hold give one copy different mappings. */
        AMBIGUOUS_MAPPING,
        /** A stored copy needs a mapping that the rules no longer give it. */
        MAPPING_GONE,
        PAYLOAD_NOT_WELL_FORMED,
        /** The payload does not fit its schema. */
        PAYLOAD_NOT_VALID,
        /** The payload is too large for an XPath that cannot be streamed. */
        PAYLOAD_TOO_LARGE,
        /** Receivers could not be computed or read from the content, or a schema could not be loaded. */
        LOOKUP_FAILED,
        /** The message reached a {@code todo}, or something else that cannot be evaluated. */
        UNSUPPORTED
    }

    private final Kind kind;

    public RoutingException(Kind kind, String message) {
        this(kind, message, null);
    }

    public RoutingException(Kind kind, String message, @Nullable Throwable cause) {
        super(Printable.whole(message), cause);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }
}
