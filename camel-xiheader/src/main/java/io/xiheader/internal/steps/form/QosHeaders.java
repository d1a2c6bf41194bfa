// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.form;

import static io.xiheader.component.XiHeaderConstants.DELAY;
import static io.xiheader.component.XiHeaderConstants.JMS_PRIORITY;
import static io.xiheader.component.XiHeaderConstants.PRIORITY;
import static io.xiheader.component.XiHeaderConstants.PRIORITY_RULE;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.header.InvalidHeaderException;
import io.xiheader.header.Priority;
import io.xiheader.internal.message.DeliveryTimes;
import java.time.Instant;
import java.util.Optional;
import org.apache.camel.Message;

/** Reads the headers that say how urgent a message is, when it is due and when it expires. */
public final class QosHeaders {
    private QosHeaders() {}

    /** The message's own priority on the JMS scale. */
    static Optional<Integer> ownPriority(Message message) {
        return jmsPriority(message, JMS_PRIORITY).or(() -> jmsPriority(message, JmsHeaders.PRIORITY));
    }

    /** The JMS priority to write: the message's own, unless a rule or the route has put it into another class. */
    static int priorityToWrite(Message message, Optional<Integer> own) {
        Optional<Priority> given = given(message);
        return own.filter(number -> given.isEmpty() || given.get() == Priority.ofJms(number))
                .orElseGet(() -> given.orElse(Priority.NORMAL).jms());
    }

    /** Whether neither the message, a rule nor the route states a priority. */
    static boolean lacksPriority(Message message) {
        return ownPriority(message).isEmpty()
                && message.getHeader(PRIORITY_RULE) == null
                && given(message).orElse(Priority.NORMAL) == Priority.NORMAL;
    }

    static Optional<Integer> jmsPriority(Message message, String name) {
        return number(message, name, 0, 9, "a number from 0 to 9").map(Long::intValue);
    }

    static Optional<Integer> adapterPriority(Message message, String name) {
        return number(message, name, Integer.MIN_VALUE, Integer.MAX_VALUE, "a whole number")
                .map(Long::intValue);
    }

    /** The milliseconds that the message has yet to wait. */
    public static Optional<Long> delay(Message message) {
        return message.getHeader(DELAY) == null
                ? Optional.empty()
                : Optional.of(DeliveryTimes.of(message).delay().toMillis());
    }

    static Optional<Long> expiry(Message message) {
        return Optional.ofNullable(DeliveryTimes.of(message).expiry()).map(Instant::toEpochMilli);
    }

    /** A header that holds a time; empty for 0, which means never. */
    static Optional<Long> time(Message message, String name) {
        return number(message, name, 0, Long.MAX_VALUE, "milliseconds since 1970, or 0")
                .filter(time -> time > 0);
    }

    static void refuseIfExpired(Optional<Long> expiry, long now) {
        if (expiry.isPresent() && expiry.get() <= now) {
            // A permanent error would make a queue mark the message as failed, and not as expired.
            throw new XiException(
                    Prospect.RETRY,
                    "The message expired at " + Instant.ofEpochMilli(expiry.get()) + ", and is not sent on");
        }
    }

    private static Optional<Priority> given(Message message) {
        return Optional.ofNullable(message.getHeader(PRIORITY)).map(value -> Priority.parse(value.toString()));
    }

    private static Optional<Long> number(Message message, String name, long least, long most, String expected) {
        Object value = message.getHeader(name);
        if (value == null) {
            return Optional.empty();
        }
        try {
            long number = Long.parseLong(value.toString().strip());
            if (number >= least && number <= most) {
                return Optional.of(number);
            }
        } catch (NumberFormatException e) {
            throw new InvalidHeaderException(name, value.toString(), expected);
        }
        throw new InvalidHeaderException(name, value.toString(), expected);
    }
}
