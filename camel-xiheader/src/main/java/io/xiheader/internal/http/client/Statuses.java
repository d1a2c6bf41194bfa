// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.client;

import io.xiheader.component.exchange.XiException.Prospect;
import java.util.Set;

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

    /** Whether the receiver or its proxy did not accept the login. After a 403 it has, and locks nobody. */
    public static boolean refusesLogin(int status) {
        return status == 401 || status == 407;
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
