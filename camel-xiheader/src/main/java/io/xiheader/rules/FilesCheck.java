// SPDX-License-Identifier: Apache-2.0
package io.xiheader.rules;

import io.xiheader.internal.attributes.AdapterAttributes;
import io.xiheader.internal.attributes.SourceKind;
import io.xiheader.internal.attributes.Variable;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.ReceiverOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Checks a receiver's file name, its variables and the attributes that it obeys. */
record FilesCheck(Map<String, String> namespaces, Problems problems) {
    void check(Receiver receiver) {
        Map<String, String> variables =
                receiver.option(ReceiverOption.VARIABLES).orElse(Map.of());
        variables.forEach((name, source) -> {
            try {
                Variable.parse(source, namespaces);
            } catch (IllegalArgumentException e) {
                problems.addAbout(receiver, "the variable " + name + " is wrong: " + e.getMessage());
            }
        });
        String name = receiver.option(ReceiverOption.FILE_NAME).orElse("");
        checkUses(receiver, "fileName", name, variables);
        receiver.option(ReceiverOption.HEADER_MAPPING)
                .ifPresent(fields -> fields.forEach((field, text) -> checkUses(receiver, field, text, variables)));
        if (name.matches("/.*|.*/|(.*/)?\\.\\.(/.*)?")) {
            problems.addAbout(receiver, "fileName must name a file below the endpoint's folder");
        }
        if (receiver.option(ReceiverOption.COUNTER).isPresent()
                && !receiver.option(ReceiverOption.FILE_MODE).orElse("").equals("addCounter")) {
            problems.addAbout(receiver, "counter needs fileMode: addCounter");
        }
        if (!receiver.endpoint().startsWith("{{")) {
            checkKind(receiver, SourceKind.of(receiver.endpoint()));
        }
    }

    private void checkUses(Receiver receiver, String key, String text, Map<String, String> variables) {
        Variable.IN_FILE_NAME
                .matcher(text)
                .results()
                .filter(found -> !variables.containsKey(found.group(1)))
                .forEach(found -> problems.addAbout(
                        receiver, key + " has " + found.group() + ", which is not listed under variables"));
    }

    private void checkKind(Receiver receiver, Optional<SourceKind> kind) {
        boolean files = kind.isPresent() && kind.get() != SourceKind.JMS;
        for (ReceiverOption<?> option : List.of(ReceiverOption.FILE_NAME, ReceiverOption.FILE_MODE)) {
            if (!files && receiver.option(option).isPresent()) {
                problems.addAbout(receiver, option + " needs an endpoint of file:, sftp:, ftp: or ftps:");
            }
        }
        List<String> known = files ? AdapterAttributes.OBEYED_BY_FILES : AdapterAttributes.OBEYED_BY_JMS;
        for (String attribute : receiver.option(ReceiverOption.ATTRIBUTES).orElse(List.of())) {
            if (kind.isEmpty() || !known.contains(attribute)) {
                problems.addAbout(
                        receiver,
                        "this endpoint does not obey the attribute " + attribute
                                + (kind.isEmpty() ? "" : "; expected " + String.join(", ", known)));
            }
        }
    }
}
