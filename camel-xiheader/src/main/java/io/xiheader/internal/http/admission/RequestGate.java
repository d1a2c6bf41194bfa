// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.admission;

import io.xiheader.component.http.HttpCall;
import io.xiheader.component.http.HttpOptions;
import io.xiheader.internal.intake.Refusal;

/** Lets the requests of one server in, once their login is known. Thread-safe. */
public final class RequestGate {
    private final RequestSlots slots;
    private final int minDataRate;
    private final long idleMillis;

    public RequestGate(HttpOptions options) {
        if (options.getMaxConcurrentRequests() < 1 || options.getIdleTimeout() < 1 || options.getMinDataRate() < 0) {
            throw new IllegalArgumentException(
                    "The maxConcurrentRequests and idleTimeout of xiheader:server must be above 0, and its minDataRate 0 or more");
        }
        this.slots = new RequestSlots(options.getMaxConcurrentRequests());
        this.minDataRate = options.getMinDataRate();
        this.idleMillis = options.getIdleTimeout();
    }

    /**
     * Gives the request a slot until the result is closed, or throws a {@link Refusal}.
     *
     * @param severalLogins whether the server has other logins to leave room for
     */
    public AdmittedCall admit(HttpCall call, String login, boolean severalLogins) {
        return new AdmittedCall(call, slots.take(login, severalLogins), minDataRate, idleMillis);
    }
}
