// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.intake;

import io.xiheader.format.xi.XiError;
import io.xiheader.internal.support.NamedFailure;

/** The server's own reason not to take a message, with the status and the codes of its fault. */
public final class Refusal extends NamedFailure {
    private static final long serialVersionUID = 1L;

    private final int status;
    private final String area;
    private final String code;

    private Refusal(Prospect prospect, int status, String area, String code, String message) {
        super(code, prospect, message, null);
        this.status = status;
        this.area = area;
        this.code = code;
    }

    public static Refusal unavailable(String message) {
        return new Refusal(Prospect.RECEIVER_DOWN, 503, "INTERNAL", "UNAVAILABLE", message);
    }

    public static Refusal forbidden(String message) {
        return new Refusal(Prospect.PERMANENT, 403, "SECURITY", "SENDER_NOT_ALLOWED", message);
    }

    /** The login is empty for a caller without one. The last words complete "may not send messages". */
    static Refusal forbidden(String login, String how) {
        return forbidden((login.isEmpty() ? "A caller without a login" : "The login " + login)
                + " may not send messages " + how);
    }

    public static Refusal unknownSender(String message) {
        return new Refusal(Prospect.PERMANENT, 404, "MESSAGE", "UNKNOWN_SENDER", message);
    }

    public static Refusal wrongMethod(String message) {
        return new Refusal(Prospect.PERMANENT, 405, "MESSAGE", "NOT_SUPPORTED", message);
    }

    public static Refusal loop(String message) {
        return new Refusal(Prospect.PERMANENT, 500, "INTERNAL", "LOOP_IN_MESSAGE_ROUTING", message);
    }

    public static Refusal unsupported(String message) {
        return new Refusal(Prospect.PERMANENT, 500, "MESSAGE", "NOT_SUPPORTED", message);
    }

    public static Refusal brokenOff() {
        return new Refusal(
                Prospect.RETRY,
                500,
                "INTERNAL",
                "INCOMPLETE_REQUEST",
                "The request broke off, stalled or came too slowly");
    }

    public int status() {
        return status;
    }

    public XiError error() {
        return XiError.of("XIServer", area, code, String.valueOf(getMessage()));
    }
}
