// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.client;

import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.internal.support.LoginGuard;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What an HTTP status says about a delivery whose answer has no verdict of its own, in any format. */
public final class Statuses {
    private static final Set<Integer> DOWN = Set.of(401, 403, 404, 405, 407, 408, 429, 502, 503, 504);

    private Statuses() {}

    /** The prospect of a failed delivery. A wrong address or login fails every message alike, and mending it mends them all. */
    public static Prospect prospect(int status) {
        if (status < 400 || isDown(status)) {
            return Prospect.RECEIVER_DOWN;
        }
        return status >= 500 ? Prospect.RETRY : Prospect.PERMANENT;
    }

    /** Whether the status is about the receiver, and not about the message. */
    static boolean isDown(int status) {
        return DOWN.contains(status);
    }

    /** Whether the receiver or its proxy did not accept the login. A 403 comes after a good login, and locks no user. */
    static boolean refusesLogin(int status) {
        return status == 401 || status == 407;
    }

    /** Tells the guard how a call with a login was answered. The status is 0 if it was not. */
    public static void report(LoginGuard.@Nullable Attempt login, int status) {
        if (login != null && refusesLogin(status)) {
            login.refused();
        } else if (login != null && status != 0) {
            login.accepted();
        }
    }

    /** What an operator should check, as a sentence without its full stop; or nothing. */
    public static String advice(int status) {
        return switch (status) {
            case 401, 403, 407 -> "Check the username and the password, and what that user may do";
            case 404, 405 -> "Check the path";
            case 301, 302, 303, 307, 308 -> "Redirects are not followed: use the final address";
            default -> status / 100 == 2 ? "Check the address and the login" : "";
        };
    }
}
