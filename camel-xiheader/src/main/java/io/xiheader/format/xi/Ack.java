// SPDX-License-Identifier: Apache-2.0
package io.xiheader.format.xi;

import io.xiheader.header.AckKind;
import io.xiheader.header.InvalidHeaderException;
import java.util.List;
import java.util.Set;

/**
 * The Ack header block.
 *
 * @param category {@code permanent}, {@code transient} or empty
 * @param notSupported the requested acknowledgments that will not come
 */
public record Ack(Status status, String category, boolean arrivedAtFinalReceiver, Set<AckKind> notSupported) {
    public static final String PERMANENT = "permanent";
    public static final String TRANSIENT = "transient";

    public static final Ack OK = new Ack(Status.OK, "", false, Set.of());
    public static final Ack TRANSIENT_ERROR = new Ack(Status.ERROR, TRANSIENT, false, Set.of());
    public static final Ack PERMANENT_ERROR = new Ack(Status.ERROR, PERMANENT, false, Set.of());

    /** {@link #toString()} gives the spelling on the wire. */
    public enum Status {
        OK("OK"),
        ERROR("Error"),
        NOT_SUPPORTED("AckRequestNotSupported");

        private final String spelling;

        Status(String spelling) {
            this.spelling = spelling;
        }

        /** Reads the spelling on the wire, in any letter case. */
        public static Status parse(String text) {
            for (Status status : values()) {
                if (status.spelling.equalsIgnoreCase(text.strip())) {
                    return status;
                }
            }
            throw new InvalidHeaderException("Ack/Status", text, "one of " + List.of(values()));
        }

        @Override
        public String toString() {
            return spelling;
        }
    }

    public Ack {
        notSupported = Set.copyOf(notSupported);
    }
}
