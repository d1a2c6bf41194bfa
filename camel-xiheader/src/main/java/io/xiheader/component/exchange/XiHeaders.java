// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.exchange;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.header.Address;
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.HeaderField;
import io.xiheader.header.InvalidHeaderException;
import io.xiheader.header.XiHeader;
import java.util.Arrays;
import java.util.Collection;
import java.util.Date;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/** Converts between an {@link XiHeader} and the {@code CamelXi*} headers of a Camel message. */
public final class XiHeaders {
    private static final String PREFIX = "CamelXi";
    private static final SortedMap<String, HeaderField> IN_ANY_CASE = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private static final Map<String, HeaderField> AS_SPELLED = new HashMap<>();

    static {
        HeaderField.ALL.forEach(field -> AS_SPELLED.put(field.camelHeader(), field));
        IN_ANY_CASE.putAll(AS_SPELLED);
    }

    private XiHeaders() {}

    /**
     * The header as the message has it now.
     *
     * @throws InvalidHeaderException if a route has set a value that its field cannot hold
     */
    public static XiHeader of(Message message) {
        XiHeader.Builder builder = XiHeader.builder();
        fields(message).forEach((field, value) -> builder.set(field, text(value)));
        List<Address> several = addresses(message.getHeader(XiHeaderConstants.MESSAGE_RECEIVERS));
        if (!several.isEmpty()) {
            builder.receivers(Stream.concat(builder.build().receivers().stream(), several.stream())
                    .toList());
        }
        Object dynamic = message.getHeader(XiHeaderConstants.DYNAMIC_CONFIGURATION);
        if (dynamic instanceof Map<?, ?> map) {
            builder.dynamicConfiguration(DynamicConfiguration.of(map));
        } else if (dynamic instanceof DynamicConfiguration configuration) {
            builder.dynamicConfiguration(configuration);
        } else if (dynamic != null) {
            throw new InvalidHeaderException(XiHeaderConstants.DYNAMIC_CONFIGURATION, dynamic.toString(), "a Map");
        }
        return builder.build();
    }

    /** One field as the message has it now, in its one spelling; empty if absent. */
    public static String field(Message message, HeaderField field) {
        return field.canonical(text(message.getHeader(field.camelHeader())));
    }

    /** The {@linkplain XiHeader#completed() completed} header, which is also put on the message. */
    public static XiHeader complete(Message message) {
        XiHeader header = of(message).completed();
        set(message, header);
        return header;
    }

    /** Makes the message's header fields these, and removes the ones that this header lacks. */
    public static void set(Message message, XiHeader header) {
        if (!message.hasHeaders() && message.getHeaders() instanceof SortedMap<String, Object> tree) {
            // Camel 4.18 keeps headers in a tree. An empty one takes a sorted map without comparing any names.
            tree.putAll(IN_ANY_CASE);
            tree.values().removeIf(field -> !header.has((HeaderField) field));
            tree.replaceAll((name, field) -> header.get((HeaderField) field));
        } else {
            update(message, header);
        }
        DynamicConfiguration dynamic = header.dynamicConfiguration();
        setOrRemove(message, XiHeaderConstants.DYNAMIC_CONFIGURATION, dynamic.isEmpty() ? null : dynamic.asMap());
        List<Address> receivers = header.receivers();
        setOrRemove(message, XiHeaderConstants.MESSAGE_RECEIVERS, receivers.size() > 1 ? receivers : null);
    }

    public static boolean isOurs(String headerName) {
        return headerName.regionMatches(true, 0, PREFIX, 0, PREFIX.length());
    }

    public static void setOrRemove(Message message, String name, @Nullable Object value) {
        if (value == null) {
            message.removeHeader(name);
        } else {
            message.setHeader(name, value);
        }
    }

    /** Reads a header that lists receivers: a collection of addresses or names, or names with commas between. */
    public static List<Address> addresses(@Nullable Object value) {
        if (value == null) {
            return List.of();
        }
        Collection<?> items = value instanceof Collection<?> collection
                ? collection
                : value instanceof Address
                        ? List.of(value)
                        : Arrays.asList(value.toString().split(","));
        return items.stream()
                .map(item -> item instanceof Address address ? address : Address.parse(text(item)))
                .filter(address -> !address.isEmpty())
                .distinct()
                .toList();
    }

    private static void update(Message message, XiHeader header) {
        Map<HeaderField, @Nullable Object> old = fields(message);
        for (HeaderField field : HeaderField.ALL) {
            if (header.has(field) ? !header.get(field).equals(old.get(field)) : old.containsKey(field)) {
                setOrRemove(message, field.camelHeader(), header.has(field) ? header.get(field) : null);
            }
        }
    }

    /** One pass over the message's headers costs less than asking it for each field. */
    private static Map<HeaderField, @Nullable Object> fields(Message message) {
        Map<HeaderField, @Nullable Object> fields = new EnumMap<>(HeaderField.class);
        message.getHeaders().forEach((name, value) -> {
            HeaderField field = AS_SPELLED.get(name);
            if (field != null) {
                fields.put(field, value);
            } else if (isOurs(name)) {
                HeaderField respelled = IN_ANY_CASE.get(name);
                if (respelled != null) { // whether letter case counts is up to the message
                    fields.put(respelled, message.getHeader(respelled.camelHeader()));
                }
            }
        });
        return fields;
    }

    private static String text(@Nullable Object value) {
        if (value instanceof String text) {
            return text;
        }
        if (value instanceof Date date) {
            return date.toInstant().toString();
        }
        return value == null ? "" : value.toString();
    }
}
