// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console.rules;

import io.xiheader.header.Address;
import io.xiheader.header.HeaderField;
import io.xiheader.header.MessageClass;
import io.xiheader.header.ProcessingMode;
import io.xiheader.header.QualityOfService;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.console.backend.ConsoleBackend;
import io.xiheader.match.Match;
import io.xiheader.match.Matching;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.QueueOperator;
import io.xiheader.rules.RuleSet;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Values to offer for each attribute: those that the rules name, and those that messages have had. */
public final class InputHelp {
    private static final int RECENT = 200;
    private static final int MAX_VALUES = 1000;

    private final ConsoleBackend backend;

    /** The choices are the keywords of an attribute that has such. */
    record Attribute(String key, Set<String> choices, Set<String> fromRules, Set<String> seen) {}

    public InputHelp(ConsoleBackend backend) {
        this.backend = backend;
    }

    public Map<String, Object> attributes() {
        RuleSet rules = backend.rules();
        Values named = named(rules);
        List<String> senders = recent(QueueOperator.Attribute.SENDER);
        List<String> receivers = recent(QueueOperator.Attribute.RECEIVER);
        Values seen = seen(rules, senders, receivers);
        Map<String, Object> help = new LinkedHashMap<>();
        help.put(
                "attributes",
                Match.FIELDS.stream()
                        .map(field -> new Attribute(Match.key(field), choices(field), named.of(field), seen.of(field)))
                        .toList());
        help.put("senders", senders);
        help.put("receivers", receivers);
        return help;
    }

    private List<String> recent(QueueOperator.Attribute attribute) {
        return backend.ifAvailable(operator -> operator.recentValues(attribute, MAX_VALUES))
                .orElse(List.of());
    }

    private static Values named(RuleSet rules) {
        Values values = new Values();
        rules.senders().forEach(sender -> {
            values.addSender(sender.address());
            values.add(HeaderField.INTERFACE, sender.senderInterface().name());
            values.add(HeaderField.INTERFACE_NAMESPACE, sender.senderInterface().namespace());
        });
        rules.receivers().forEach(receiver -> values.addReceiver(receiver.address()));
        rules.parties().forEach(party -> {
            values.add(HeaderField.SENDER_PARTY, party.name());
            values.add(HeaderField.RECEIVER_PARTY, party.name());
        });
        Stream.<Matching>concat(rules.routing().stream(), rules.priorities().stream())
                .map(Matching::match)
                .forEach(match -> match.fields()
                        .forEach(field -> values.add(field, match.pattern(field).toString())));
        return values;
    }

    private Values seen(RuleSet rules, List<String> senders, List<String> receivers) {
        Values values = new Values();
        receivers.forEach(name -> values.addReceiver(Address.parse(name)));
        recent(QueueOperator.Attribute.INTERFACE).forEach(name -> values.add(HeaderField.INTERFACE, name));
        recent(QueueOperator.Attribute.NAMESPACE).forEach(name -> values.add(HeaderField.INTERFACE_NAMESPACE, name));
        // A rule sees a party under its own name. Only a whole header tells which party another name stands for.
        senders.forEach(name -> values.add(HeaderField.SENDER_SERVICE, name.substring(name.indexOf('/') + 1)));
        List<MessageSummary> latest = backend.ifAvailable(operator -> operator.list(MessageFilter.ALL, RECENT))
                .orElse(List.of());
        for (MessageSummary message : latest) {
            XiHeader header = message.header().toBuilder()
                    .sender(rules.normalize(message.header().sender()))
                    .receiver(rules.normalize(message.header().receiver()))
                    .build();
            header.fields().forEach((field, value) -> {
                if (!field.isId() && field != HeaderField.TIME_SENT) {
                    values.add(field, value);
                }
            });
        }
        return values;
    }

    private static Set<String> choices(HeaderField field) {
        Object[] keywords = switch (field) {
            case MESSAGE_CLASS -> MessageClass.values();
            case PROCESSING_MODE -> ProcessingMode.values();
            case QUALITY_OF_SERVICE -> QualityOfService.values();
            default -> field.isFlag() ? new Object[] {true, false} : new Object[0];
        };
        return Arrays.stream(keywords).map(Object::toString).collect(Collectors.toCollection(TreeSet::new));
    }

    private static final class Values {
        private final Map<HeaderField, Set<String>> byField = new EnumMap<>(HeaderField.class);

        Set<String> of(HeaderField field) {
            return byField.computeIfAbsent(field, absent -> new TreeSet<>());
        }

        void add(HeaderField field, String value) {
            if (!value.isEmpty() && of(field).size() < MAX_VALUES) {
                of(field).add(value);
            }
        }

        void addSender(Address address) {
            add(HeaderField.SENDER_PARTY, address.party().name());
            add(HeaderField.SENDER_SERVICE, address.service());
        }

        void addReceiver(Address address) {
            add(HeaderField.RECEIVER_PARTY, address.party().name());
            add(HeaderField.RECEIVER_SERVICE, address.service());
        }
    }
}
