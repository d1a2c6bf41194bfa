// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.hdr;

import static io.xiheader.internal.format.hdr.HdrElement.CORRELATION;
import static io.xiheader.internal.format.hdr.HdrElement.DELAY;
import static io.xiheader.internal.format.hdr.HdrElement.EXCEPTION_QUEUE;
import static io.xiheader.internal.format.hdr.HdrElement.EXPIRATION;
import static io.xiheader.internal.format.hdr.HdrElement.PRIORITY;
import static io.xiheader.internal.format.hdr.HdrElement.RECIPIENTS;
import static io.xiheader.internal.format.hdr.HdrElement.SENDER;

import io.xiheader.header.Address;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.text.Printable;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The message attributes that a block or a command line gives. Immutable, and every value in it is valid. */
public final class HdrValues {
    /** What the adapter writes for an attribute that has no value. */
    public static final String NONE = "NONE";

    public static final HdrValues EMPTY = new HdrValues(Map.of());

    private static final int MAX_CORRELATION_BYTES = 128;

    private final Map<HdrElement, String> texts;

    private HdrValues(Map<HdrElement, String> texts) {
        this.texts = texts;
    }

    /**
     * These values with another one for that element. An empty text removes it.
     *
     * @throws HdrFormatException if the element cannot hold the value
     */
    public HdrValues with(HdrElement element, String text) {
        Map<HdrElement, String> changed = new EnumMap<>(HdrElement.class);
        changed.putAll(texts);
        String value = strip(text);
        if (value.isEmpty()) {
            changed.remove(element);
        } else {
            changed.put(element, value.equalsIgnoreCase(NONE) ? NONE : checked(element, value));
        }
        return new HdrValues(changed);
    }

    /** The block's values over the command's, which stay in force where the block has {@code NONE} or nothing. */
    public HdrValues over(HdrValues command) {
        Map<HdrElement, String> merged = new EnumMap<>(HdrElement.class);
        merged.putAll(command.texts);
        texts.forEach((element, text) -> merged.merge(element, text, (old, own) -> own.equals(NONE) ? old : own));
        return new HdrValues(merged);
    }

    /** The element's value; empty for {@code NONE} too. */
    public Optional<String> get(HdrElement element) {
        return Optional.ofNullable(texts.get(element)).filter(text -> !text.equals(NONE));
    }

    /** On the adapter's scale, where smaller is more urgent. */
    public Optional<Integer> priority() {
        return get(PRIORITY).map(Integer::valueOf);
    }

    public Optional<Duration> delay() {
        return get(DELAY).map(seconds -> Duration.ofSeconds(Integer.parseInt(seconds)));
    }

    /** When a message that is enqueued at this instant expires: the time starts when the delay ends. */
    public Optional<Instant> expiry(Instant enqueued) {
        return get(EXPIRATION)
                .map(Integer::valueOf)
                .filter(seconds -> seconds > 0)
                .map(seconds -> enqueued.plus(delay().orElse(Duration.ZERO)).plusSeconds(seconds));
    }

    public Optional<String> exceptionQueue() {
        return get(EXCEPTION_QUEUE);
    }

    /** That header with the sender, the conversation id and the receivers that these values state. */
    public XiHeader applyTo(XiHeader header) {
        XiHeader.Builder builder = header.toBuilder();
        get(SENDER).map(Address::parse).ifPresent(builder::sender);
        get(CORRELATION).ifPresent(builder::conversationId);
        get(RECIPIENTS)
                .map(names -> names(names).stream().map(Address::parse).toList())
                .ifPresent(builder::receivers);
        return builder.build();
    }

    /** The values by element name, in the adapter's order. Empty elements are left out. */
    public Map<String, String> asMap() {
        Map<String, String> byName = new LinkedHashMap<>();
        texts.forEach((element, text) -> byName.put(element.toString(), text));
        return Collections.unmodifiableMap(byName);
    }

    private static String checked(HdrElement element, String text) {
        return switch (element) {
            case PRIORITY -> number(element, text, Integer.MIN_VALUE, "a whole number, the smaller the more urgent");
            case DELAY -> number(element, text, 0, "whole seconds, from 0 to " + Integer.MAX_VALUE);
            case EXPIRATION -> number(element, text, -1, "whole seconds, or -1 for never");
            case CORRELATION -> {
                if (text.getBytes(StandardCharsets.UTF_8).length > MAX_CORRELATION_BYTES) {
                    throw invalid(element, text, "at most " + MAX_CORRELATION_BYTES + " bytes of UTF-8");
                }
                yield line(element, text);
            }
            case EXCEPTION_QUEUE, SENDER -> line(element, text);
            case RECIPIENTS -> {
                List<String> names = names(text);
                yield names.isEmpty() ? NONE : line(element, String.join(",", names));
            }
            case ENQUEUE_TIME -> text; // a target ignores it, whatever it holds
        };
    }

    // A block that was copied from a manual has no-break spaces for blanks.
    private static String strip(String text) {
        String blanked = text.replace('\u00a0', ' ').stripTrailing();
        return text.substring(blanked.length() - blanked.stripLeading().length(), blanked.length());
    }

    private static List<String> names(String list) {
        return Arrays.stream(list.split(","))
                .map(HdrValues::strip)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    private static String number(HdrElement element, String text, int least, String expected) {
        try {
            int number = Integer.parseInt(text);
            if (number >= least) {
                return Integer.toString(number);
            }
        } catch (NumberFormatException e) {
            throw invalid(element, text, expected);
        }
        throw invalid(element, text, expected);
    }

    private static String line(HdrElement element, String text) {
        if (text.codePoints().anyMatch(HdrValues::isNoText)) {
            throw invalid(element, text, "text without line breaks or control characters");
        }
        return text;
    }

    private static boolean isNoText(int c) {
        return Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE || c == 0xFFFE || c == 0xFFFF;
    }

    private static HdrFormatException invalid(HdrElement element, String text, String expected) {
        return new HdrFormatException(
                "The adapter's " + element + " is '" + Printable.shown(text) + "'; expected " + expected);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof HdrValues that && texts.equals(that.texts);
    }

    @Override
    public int hashCode() {
        return texts.hashCode();
    }

    @Override
    public String toString() {
        return texts.toString();
    }
}
