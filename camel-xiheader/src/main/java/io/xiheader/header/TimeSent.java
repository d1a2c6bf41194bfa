// SPDX-License-Identifier: Apache-2.0
package io.xiheader.header;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;

/**
 * When a message was sent: in UTC if the text ends in {@code Z}, and otherwise a local time of the sender, which stays
 * one. A time with an offset is converted to UTC.
 */
public record TimeSent(String text) {
    private static final String SECONDS = "0000-00-00T00:00:00Z";
    private static final String MILLIS = "0000-00-00T00:00:00.000Z";

    /** Nearly every call asks for the same second as the one before, and writing a time is slow. */
    private static volatile Second latest = Second.of(Instant.EPOCH);

    public TimeSent {
        text = check(text.strip());
    }

    /** The instant to the second, as SAP systems write it. */
    public static TimeSent of(Instant instant) {
        Second last = latest;
        if (last.epochSecond != instant.getEpochSecond()) {
            last = Second.of(instant);
            latest = last;
        }
        return last.time;
    }

    public boolean isLocal() {
        return !text.endsWith("Z");
    }

    /** The instant meant, with {@code senderZone} standing in if the time is a local one. */
    public Instant toInstant(ZoneId senderZone) {
        return isLocal() ? LocalDateTime.parse(text).atZone(senderZone).toInstant() : Instant.parse(text);
    }

    static String check(String text) {
        if (isUsual(text)) {
            return text;
        }
        try {
            String iso = text.toUpperCase(Locale.ROOT).replaceFirst("(?<=^.{10}) ", "T");
            TemporalAccessor time =
                    DateTimeFormatter.ISO_DATE_TIME.parseBest(iso, OffsetDateTime::from, LocalDateTime::from);
            return time instanceof OffsetDateTime zoned
                    ? zoned.toInstant().toString()
                    : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
        } catch (DateTimeException e) {
            throw new InvalidHeaderException("TimeSent", text, "a time such as 2025-01-31T08:00:00Z");
        }
    }

    // DateTimeFormatter takes longer than all other checks of a header together.
    private static boolean isUsual(String text) {
        String shape = text.length() == SECONDS.length() ? SECONDS : MILLIS;
        if (text.length() != shape.length()) {
            return false;
        }
        for (int i = 0; i < shape.length(); i++) {
            char c = text.charAt(i);
            if (shape.charAt(i) == '0' ? c < '0' || c > '9' : c != shape.charAt(i)) {
                return false;
            }
        }
        try {
            LocalDateTime unused = LocalDateTime.of(
                    pair(text, 0) * 100 + pair(text, 2),
                    pair(text, 5),
                    pair(text, 8),
                    pair(text, 11),
                    pair(text, 14),
                    pair(text, 17));
            return true;
        } catch (DateTimeException e) {
            return false;
        }
    }

    private static int pair(String text, int at) {
        return (text.charAt(at) - '0') * 10 + text.charAt(at + 1) - '0';
    }

    @Override
    public String toString() {
        return text;
    }

    private record Second(long epochSecond, TimeSent time) {
        static Second of(Instant instant) {
            return new Second(
                    instant.getEpochSecond(),
                    new TimeSent(instant.truncatedTo(ChronoUnit.SECONDS).toString()));
        }
    }
}
