// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.routing;

import io.xiheader.internal.importer.directory.NotCarriedOver;
import io.xiheader.internal.importer.directory.Pi;
import io.xiheader.routing.Operand;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.ReceiverOption;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.camel.util.StringHelper;

/** Translates a header mapping into a receiver's keys. What it reads from the message becomes a variable. */
final class HeaderMappings {
    private static final String FIELDS = "(Sender|Receiver)(Party|Service)";

    private HeaderMappings() {}

    /** Throws an {@link IllegalArgumentException} with the reason, if a rules file cannot say it. */
    static Receiver addTo(Receiver receiver, List<Pi.Outbound> outbound, EntryDraft entry) {
        if (outbound.stream()
                        .map(Pi.Outbound::headerMapping)
                        .filter(fields -> !fields.isEmpty())
                        .distinct()
                        .count()
                > 1) {
            throw new NotCarriedOver("several apply");
        }
        Map<String, String> fields = new TreeMap<>();
        Map<String, String> variables =
                new TreeMap<>(receiver.option(ReceiverOption.VARIABLES).orElse(Map.of()));
        // A mapping may set an attribute that is read here, so the sender need not fill it.
        EntryDraft apart = new EntryDraft(entry.whole(), entry.name(), entry.match(), entry.source(), new HashSet<>());
        for (Pi.Outbound each : outbound) {
            each.headerMapping().forEach((field, value) -> {
                if (!field.matches(FIELDS)
                        || (value.isConstant() && value.text().contains("%"))
                        || value.text().strip().matches("(?s).*\\p{Cc}.*")) {
                    throw new NotCarriedOver("it sets " + field + " to " + value.describe());
                }
                String variable = "mapped" + field;
                if (!value.isConstant()) {
                    variables.put(variable, source(new ConditionTranslator(apart, each.prefixes()).operand(value)));
                }
                fields.put(
                        StringHelper.decapitalize(field),
                        value.isConstant() ? value.text().strip() : "%" + variable + "%");
            });
        }
        return fields.isEmpty()
                ? receiver
                : with(with(receiver, ReceiverOption.HEADER_MAPPING, fields), ReceiverOption.VARIABLES, variables);
    }

    private static String source(Operand operand) {
        if (operand instanceof Operand.XPath xpath) {
            return xpath.expression();
        }
        if (operand instanceof Operand.Dynamic attribute) {
            return "attribute:" + attribute.namespace() + "/" + attribute.name();
        }
        if (!operand.toString().matches(FIELDS)) {
            throw new NotCarriedOver("it reads " + operand);
        }
        return "message:" + operand.toString().replaceFirst(FIELDS, "$1_$2").toLowerCase(Locale.ROOT);
    }

    private static Receiver with(Receiver receiver, ReceiverOption<?> option, Map<String, String> map) {
        return map.isEmpty()
                ? receiver
                : receiver.with(
                        option,
                        map.entrySet().stream()
                                .map(each -> each.getKey() + ": " + each.getValue())
                                .collect(Collectors.joining("\n")));
    }
}
