// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.delivery;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.Address;
import io.xiheader.header.Party;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.attributes.Variable;
import io.xiheader.internal.message.ReceiverVariables;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.ReceiverOption;
import io.xiheader.rules.RuleSet;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import org.apache.camel.Message;

/** Shows a receiver other names for the sender and for itself. The stored copy keeps the true ones. */
final class HeaderMapping {
    private HeaderMapping() {}

    static void apply(Message copy, Receiver receiver, RuleSet rules) {
        Map<String, String> fields =
                receiver.option(ReceiverOption.HEADER_MAPPING).orElse(Map.of());
        if (fields.isEmpty()) {
            return;
        }
        ReceiverVariables variables = ReceiverVariables.of(receiver, rules, copy);
        Map<String, String> names = new HashMap<>();
        fields.forEach((field, text) -> names.put(
                field,
                Variable.IN_FILE_NAME
                        .matcher(text)
                        .replaceAll(found -> Matcher.quoteReplacement(variables.value(found.group(1))))));
        if (names.values().stream().anyMatch(name -> name.chars().anyMatch(Character::isISOControl))) {
            throw new XiException(
                    XiException.Prospect.PERMANENT, "Its headerMapping gives a name with a control character");
        }
        XiHeader header = XiHeaders.of(copy);
        XiHeaders.set(
                copy,
                header.toBuilder()
                        .sender(mapped(header.sender(), "sender", names))
                        .receiver(mapped(header.receiver(), "receiver", names))
                        .build());
    }

    private static Address mapped(Address address, String side, Map<String, String> names) {
        String party = names.get(side + "Party");
        return new Address(
                party == null ? address.party() : Party.named(party),
                names.getOrDefault(side + "Service", address.service()));
    }
}
