// SPDX-License-Identifier: Apache-2.0
package io.xiheader.routing;

import io.xiheader.internal.text.Printable;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A setting that a receiver may have, with its key in the rules file. */
public final class ReceiverOption<T> {
    /** True for {@code drop}: an endpoint that cannot carry attachments gets the main document alone. */
    public static final ReceiverOption<Boolean> DROP_ATTACHMENTS = new ReceiverOption<>(
            "attachments", text -> keyword(text, List.of("keep", "drop")).equals("drop"));
    /** How many stored copies are delivered at one time. */
    public static final ReceiverOption<Integer> CONCURRENCY =
            new ReceiverOption<>("concurrency", ReceiverOption::count);
    /** How long a failed delivery is tried again; zero for a single attempt. */
    public static final ReceiverOption<Duration> RETRY_FOR = new ReceiverOption<>("retryFor", ReceiverOption::duration);
    /** The wait after the first failure. */
    public static final ReceiverOption<Duration> RETRY_DELAY =
            new ReceiverOption<>("retryDelay", ReceiverOption::positive);
    /** The longest wait between two attempts. */
    public static final ReceiverOption<Duration> MAX_RETRY_DELAY =
            new ReceiverOption<>("maxRetryDelay", ReceiverOption::positive);
    /** How many copies may wait before new messages are refused. */
    public static final ReceiverOption<Integer> MAX_BACKLOG = new ReceiverOption<>("maxBacklog", ReceiverOption::count);
    /** How many synchronous calls may be open at one time. */
    public static final ReceiverOption<Integer> SYNC_CONCURRENCY =
            new ReceiverOption<>("syncConcurrency", ReceiverOption::count);
    /** The time limit of a synchronous call. */
    public static final ReceiverOption<Duration> SYNC_TIMEOUT =
            new ReceiverOption<>("syncTimeout", ReceiverOption::positive);
    /** The queue adapter's command line. */
    public static final ReceiverOption<String> ADAPTER = new ReceiverOption<>("adapter", text -> text);
    /** The wire form that the receiver gets: {@code payload}, {@code xi}, {@code hdr} or {@code jms}. */
    public static final ReceiverOption<String> FORMAT =
            new ReceiverOption<>("format", text -> keyword(text, List.of("payload", "xi", "hdr", "jms")));

    public static final List<ReceiverOption<?>> ALL = List.of(
            FORMAT,
            ADAPTER,
            DROP_ATTACHMENTS,
            CONCURRENCY,
            RETRY_FOR,
            RETRY_DELAY,
            MAX_RETRY_DELAY,
            MAX_BACKLOG,
            SYNC_CONCURRENCY,
            SYNC_TIMEOUT);

    private static final Duration LONGEST = Duration.ofDays(36_500);
    private static final Pattern AMOUNT = Pattern.compile(
            "\\G(\\d{1,12}) *(ms|millis(?:econds?)?|s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?)(?![a-z]) *");

    private final String key;
    private final Function<String, T> parser;

    private ReceiverOption(String key, Function<String, T> parser) {
        this.key = key;
        this.parser = parser;
    }

    public String key() {
        return key;
    }

    T parse(String text) {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    key + " is '" + Printable.shown(text) + "'; expected " + e.getMessage(), e);
        }
    }

    @Override
    public String toString() {
        return key;
    }

    private static String keyword(String text, List<String> keywords) {
        String lower = text.toLowerCase(Locale.ROOT);
        if (!keywords.contains(lower)) {
            throw new IllegalArgumentException("one of " + String.join(", ", keywords));
        }
        return lower;
    }

    private static int count(String text) {
        if (!text.matches("0*[1-9]\\d{0,8}")) {
            throw new IllegalArgumentException("a whole number from 1 to 999999999, in digits alone");
        }
        return Integer.parseInt(text);
    }

    private static Duration positive(String text) {
        Duration duration = duration(text);
        if (duration.isZero()) {
            throw new IllegalArgumentException("a time above zero");
        }
        return duration;
    }

    private static Duration duration(String text) {
        String expected = "a time of at most 100 years with its unit, such as 500ms, 30s, 5m, 1h30m, 72h or 3d";
        String lower = text.toLowerCase(Locale.ROOT);
        Duration sum = Duration.ZERO;
        int end = 0;
        for (Matcher amount = AMOUNT.matcher(lower); amount.find(); end = amount.end()) {
            sum = sum.plus(Long.parseLong(amount.group(1)), unit(amount.group(2)));
        }
        try {
            sum = text.equals("0") || (end > 0 && end == lower.length()) ? sum : Duration.parse(text);
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException(expected, e);
        }
        if (sum.isNegative() || sum.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException(expected);
        }
        return sum;
    }

    private static ChronoUnit unit(String name) {
        return switch (name.charAt(0)) {
            case 's' -> ChronoUnit.SECONDS;
            case 'h' -> ChronoUnit.HOURS;
            case 'd' -> ChronoUnit.DAYS;
            default -> name.equals("ms") || name.startsWith("milli") ? ChronoUnit.MILLIS : ChronoUnit.MINUTES;
        };
    }
}
