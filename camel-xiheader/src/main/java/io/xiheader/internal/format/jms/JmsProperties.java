// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.jms;

import io.xiheader.header.Address;
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.HeaderField;
import io.xiheader.header.InvalidHeaderException;
import io.xiheader.header.MessageClass;
import io.xiheader.header.MessageId;
import io.xiheader.header.Party;
import io.xiheader.header.ProcessingMode;
import io.xiheader.header.XiHeader;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Converts between an {@link XiHeader} and JMS properties. Every name is a Java identifier, so that all providers take
 * it and selectors can use it; and no two differ in letter case alone, since Camel would merge them.
 */
public final class JmsProperties {
    private static final String DYNAMIC = "XiDynamic_";
    private static final String DYNAMIC_KEY = "XiDynamicKey_";
    private static final int MAX_NAME = 100;

    private static final Set<String> FIELDS = HeaderField.ALL.stream()
            .map(field -> field.jmsProperty().toLowerCase(Locale.ROOT))
            .collect(Collectors.toUnmodifiableSet());
    private static final Pattern NUMBERED_RECEIVER =
            Pattern.compile("(?i)XiReceiver(\\d+)(Party|PartyAgency|PartyScheme|Service)");
    private static final Pattern LISTS = Pattern.compile("(?is)XiDynamic(Key)?_.*|" + NUMBERED_RECEIVER);

    private JmsProperties() {}

    /** Whether a property of this name holds a part of the header. */
    public static boolean isHeaderProperty(String name) {
        return FIELDS.contains(name.toLowerCase(Locale.ROOT))
                || LISTS.matcher(name).matches();
    }

    /** The id of a message that has only a JMSMessageID, which a redelivery gets again. */
    public static MessageId idFor(Object jmsMessageId) {
        return MessageId.derivedFrom(jmsMessageId.toString());
    }

    /** The properties of the fields that the header states. */
    public static Map<String, String> write(XiHeader header) {
        Map<String, String> properties = new LinkedHashMap<>();
        withMatchingMode(header).fields().forEach((field, value) -> properties.put(field.jmsProperty(), value));
        if (header.receivers().size() > 1) {
            writeReceivers(header.receivers(), properties);
        }
        Map<String, Integer> uses = new HashMap<>();
        for (DynamicConfiguration.Attribute attribute :
                header.dynamicConfiguration().attributes()) {
            String name = attribute.name().replaceAll("[^A-Za-z0-9_]", "_");
            name = name.substring(0, Math.min(name.length(), MAX_NAME));
            int use = uses.merge(name.toLowerCase(Locale.ROOT), 1, Integer::sum);
            String suffix = use == 1 ? name : name + "$" + use;
            properties.put(DYNAMIC + suffix, attribute.value());
            properties.put(DYNAMIC_KEY + suffix, DynamicConfiguration.key(attribute.namespace(), attribute.name()));
        }
        return properties;
    }

    /**
     * That header with what the properties state. Their names count in any letter case, and their values in any type.
     *
     * @throws InvalidHeaderException if a field cannot hold its property's value
     */
    public static XiHeader read(Map<String, ?> properties, XiHeader base) {
        Map<String, Object> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        byName.putAll(properties);
        UnaryOperator<String> text = name -> Objects.toString(byName.get(name), "");
        XiHeader.Builder header = base.toBuilder();
        for (HeaderField field : HeaderField.ALL) {
            String value = text.apply(field.jmsProperty());
            if (!value.isBlank()) {
                header.set(field, value);
            }
        }
        List<Address> numbered = readReceivers(byName.keySet(), text);
        if (!numbered.isEmpty()) {
            header.receivers(Stream.concat(Stream.of(readReceiver("XiReceiver", text)), numbered.stream())
                    .toList());
        }
        Map<String, String> dynamic =
                new LinkedHashMap<>(base.dynamicConfiguration().asMap());
        for (String name : byName.keySet()) {
            if (name.regionMatches(true, 0, DYNAMIC, 0, DYNAMIC.length())) {
                String suffix = name.substring(DYNAMIC.length());
                String key = text.apply(DYNAMIC_KEY + suffix);
                dynamic.put(key.isEmpty() ? DynamicConfiguration.key("", suffix) : key, text.apply(name));
            }
        }
        return withMatchingMode(
                header.dynamicConfiguration(DynamicConfiguration.of(dynamic)).build());
    }

    /** The quality of service decides how an application message is processed, so its mode must say the same. */
    private static XiHeader withMatchingMode(XiHeader header) {
        ProcessingMode mode = header.isBestEffort() ? ProcessingMode.SYNCHRONOUS : ProcessingMode.ASYNCHRONOUS;
        return header.messageClass() == MessageClass.APPLICATION_MESSAGE && header.processingMode() != mode
                ? header.toBuilder().processingMode(mode).build()
                : header;
    }

    private static void writeReceivers(List<Address> receivers, Map<String, String> properties) {
        int number = 0;
        for (Address receiver : receivers) {
            String prefix = "XiReceiver" + ++number;
            Party party = receiver.party();
            Map.of(
                            "Party", party.name(),
                            "PartyAgency", party.agency(),
                            "PartyScheme", party.scheme(),
                            "Service", receiver.service())
                    .forEach((part, value) -> {
                        if (!value.isEmpty()) {
                            properties.put(prefix + part, value);
                        }
                    });
        }
    }

    /** A sender may count from 0, or skip a number. */
    private static List<Address> readReceivers(Set<String> names, UnaryOperator<String> text) {
        return names.stream()
                .map(NUMBERED_RECEIVER::matcher)
                .filter(Matcher::matches)
                .map(name -> name.group(1))
                .distinct()
                .sorted(Comparator.comparing(String::length).thenComparing(Comparator.naturalOrder()))
                .map(number -> readReceiver("XiReceiver" + number, text))
                .filter(receiver -> !receiver.isEmpty())
                .toList();
    }

    private static Address readReceiver(String prefix, UnaryOperator<String> text) {
        Party party = new Party(
                text.apply(prefix + "Party"), text.apply(prefix + "PartyAgency"), text.apply(prefix + "PartyScheme"));
        return new Address(party, text.apply(prefix + "Service"));
    }
}
