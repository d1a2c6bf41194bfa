// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.codec;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The stored form of plain header values: a tag for the type, then the value. The tags are part of the format. */
public final class ValueCodec {
    static final int MAX_DEPTH = 32;

    private static final int NULL = 0;
    private static final int BYTES = 1;
    private static final int LIST = 2;
    private static final int MAP = 3;

    @SuppressWarnings("JavaUtilDate") // routes do set such headers
    private static final List<Scalar<?>> SCALARS = List.of(
            scalar(4, String.class, text -> text),
            scalar(5, Boolean.class, Boolean::valueOf),
            scalar(6, Character.class, text -> text.charAt(0)),
            scalar(7, Byte.class, Byte::valueOf),
            scalar(8, Short.class, Short::valueOf),
            scalar(9, Integer.class, Integer::valueOf),
            scalar(10, Long.class, Long::valueOf),
            scalar(11, Float.class, Float::valueOf),
            scalar(12, Double.class, Double::valueOf),
            scalar(13, BigInteger.class, BigInteger::new),
            scalar(14, BigDecimal.class, BigDecimal::new),
            scalar(15, UUID.class, UUID::fromString),
            new Scalar<>(16, Date.class, date -> Long.toString(date.getTime()), text -> new Date(Long.parseLong(text))),
            scalar(17, Instant.class, Instant::parse),
            scalar(18, LocalDate.class, LocalDate::parse),
            scalar(19, LocalTime.class, LocalTime::parse),
            scalar(20, LocalDateTime.class, LocalDateTime::parse),
            scalar(21, OffsetTime.class, OffsetTime::parse),
            scalar(22, OffsetDateTime.class, OffsetDateTime::parse),
            scalar(23, ZonedDateTime.class, ZonedDateTime::parse),
            scalar(24, Duration.class, Duration::parse),
            scalar(25, Period.class, Period::parse),
            scalar(26, Year.class, text -> Year.of(Integer.parseInt(text))),
            new Scalar<>(
                    27,
                    YearMonth.class,
                    month -> month.atDay(1).toString(),
                    text -> YearMonth.from(LocalDate.parse(text))),
            scalar(28, MonthDay.class, MonthDay::parse),
            scalar(29, Month.class, Month::valueOf),
            scalar(30, DayOfWeek.class, DayOfWeek::valueOf),
            scalar(31, ZoneId.class, ZoneId::of));

    private static final Map<Class<?>, Scalar<?>> BY_TYPE =
            SCALARS.stream().collect(Collectors.toMap(Scalar::type, scalar -> scalar));
    private static final Map<Integer, Scalar<?>> BY_TAG =
            SCALARS.stream().collect(Collectors.toMap(Scalar::tag, scalar -> scalar));

    private ValueCodec() {}

    /**
     * Whether a header value comes back from the store as it went in: null, a String, Boolean, Character, one of the
     * JDK's eight number types, a byte array, Date, UUID or java.time value, or a List or Map of these.
     */
    public static boolean isStorable(@Nullable Object value) {
        return obstacle(value, 0) == null;
    }

    public static void writeAll(ByteCodec.Out out, Map<String, Object> values) {
        out.number(values.size());
        values.forEach((name, value) -> {
            String obstacle = obstacle(value, 0);
            if (obstacle != null) {
                throw new IllegalArgumentException("The header '" + name + "' cannot be stored: it holds " + obstacle
                        + ". Remove it, or convert it to text, a number, a boolean, bytes, a date or time, a UUID,"
                        + " or a list or map of these");
            }
            write(out.text(name), value);
        });
    }

    public static Map<String, Object> readAll(ByteCodec.In in) {
        Map<String, Object> values = new LinkedHashMap<>();
        for (int i = in.count(); i > 0; i--) {
            values.put(in.text(), read(in));
        }
        return values;
    }

    private static @Nullable String obstacle(@Nullable Object value, int depth) {
        if (value == null || value instanceof byte[] || scalarOf(value) != null) {
            return null;
        }
        if (depth == MAX_DEPTH) {
            return "lists or maps nested more than " + MAX_DEPTH + " deep";
        }
        List<Collection<?>> contents;
        if (value instanceof List<?> list) {
            contents = List.of(list);
        } else if (value instanceof Map<?, ?> map) {
            contents = List.of(map.keySet(), map.values());
        } else {
            return "a " + value.getClass().getTypeName();
        }
        for (Collection<?> elements : contents) {
            for (Object element : elements) {
                String obstacle = obstacle(element, depth + 1);
                if (obstacle != null) {
                    return obstacle;
                }
            }
        }
        return null;
    }

    private static void write(ByteCodec.Out out, @Nullable Object value) {
        if (value == null) {
            out.number(NULL);
        } else if (value instanceof byte[] bytes) {
            out.number(BYTES).bytes(bytes);
        } else if (value instanceof List<?> list) {
            out.number(LIST).number(list.size());
            list.forEach(element -> write(out, element));
        } else if (value instanceof Map<?, ?> map) {
            out.number(MAP).number(map.size());
            map.forEach((key, element) -> {
                write(out, key);
                write(out, element);
            });
        } else {
            Objects.requireNonNull(scalarOf(value)).write(out, value);
        }
    }

    private static @Nullable Object read(ByteCodec.In in) {
        int tag = in.count();
        return switch (tag) {
            case NULL -> null;
            case BYTES -> in.bytes();
            case LIST -> {
                List<@Nullable Object> list = new ArrayList<>();
                for (int i = in.count(); i > 0; i--) {
                    list.add(read(in));
                }
                yield list;
            }
            case MAP -> {
                Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
                for (int i = in.count(); i > 0; i--) {
                    map.put(read(in), read(in));
                }
                yield map;
            }
            default ->
                Objects.requireNonNull(BY_TAG.get(tag), "unknown type of value")
                        .parse()
                        .apply(in.text());
        };
    }

    // By exact class: a subclass, such as java.sql.Timestamp, would come back as something else.
    private static @Nullable Scalar<?> scalarOf(Object value) {
        return BY_TYPE.get(value instanceof ZoneId ? ZoneId.class : value.getClass());
    }

    private static <T> Scalar<T> scalar(int tag, Class<T> type, Function<String, T> parse) {
        return new Scalar<>(tag, type, Object::toString, parse);
    }

    private record Scalar<T>(int tag, Class<T> type, Function<T, String> print, Function<String, T> parse) {
        void write(ByteCodec.Out out, Object value) {
            out.number(tag).text(print.apply(type.cast(value)));
        }
    }
}
