// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.message;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.header.InvalidHeaderException;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/** When a message may be delivered, as its headers say: after a delay, and until an expiry. */
public record DeliveryTimes(Duration delay, @Nullable Instant expiry) {
    private static final int MAX_DIGITS = 15;

    public static DeliveryTimes of(Message message) {
        long expiry = millis(message, XiHeaderConstants.EXPIRES_AT);
        return new DeliveryTimes(
                Duration.ofMillis(millis(message, XiHeaderConstants.DELAY)),
                expiry == 0 ? null : Instant.ofEpochMilli(expiry));
    }

    public boolean hasExpired(Instant now) {
        return expiry != null && !now.isBefore(expiry);
    }

    private static long millis(Message message, String name) {
        Object value = message.getHeader(name);
        if (value == null) {
            return 0;
        }
        Object number = value;
        if (value instanceof Duration duration) {
            number = duration.toMillis();
        } else if (value instanceof Instant instant) {
            number = instant.toEpochMilli();
        } else if (value instanceof Date date) {
            number = date.toInstant().toEpochMilli();
        }
        String text = number.toString().strip();
        if (!text.matches("\\d{1," + MAX_DIGITS + "}")) {
            throw new InvalidHeaderException(name, text, "milliseconds, in at most " + MAX_DIGITS + " digits");
        }
        return Long.parseLong(text);
    }
}
