// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import java.util.Arrays;
import java.util.Locale;

/** Where a message stands. */
public enum Status {
    /** It waits for its first attempt. */
    WAITING,
    /** Its delay has not ended. */
    DELAYED,
    /** It waits behind an earlier message of its sequence. */
    HELD,
    /** An attempt failed, and another will follow. */
    RETRYING,
    /** It is kept until an operator restarts or cancels it. */
    FAILED,
    /** It expired, and is kept until an operator restarts or cancels it. */
    EXPIRED,
    DELIVERED,
    /** It expired, and went to its exception queue. */
    FORWARDED,
    CANCELLED,
    /** In the journal: the message was not accepted. */
    REFUSED,
    /** In the journal: a synchronous call failed. */
    CALL_FAILED,
    /** It came under a known id with other content, and is kept until an operator restarts or cancels it. */
    CONFLICT,
    /** An attempt is under way. In its first second it may still be listed as waiting or retrying. */
    DELIVERING,
    /** A synchronous call got its response, and is recorded because its routing entry says so. */
    ANSWERED;

    /** In lower case, such as {@code call-failed}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Reads a status in any letter case. */
    public static Status parse(String text) {
        String wanted = text.strip().replace('_', '-');
        return Arrays.stream(values())
                .filter(status -> status.toString().equalsIgnoreCase(wanted))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException(
                        "The status is '" + text + "', but must be one of " + Arrays.toString(values())));
    }
}
