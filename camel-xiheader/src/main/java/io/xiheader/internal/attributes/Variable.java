// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.attributes;

import io.xiheader.content.Content;
import io.xiheader.header.HeaderField;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.xpath.Check;
import io.xiheader.internal.xpath.PayloadPath;
import io.xiheader.internal.xpath.Query;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** An entry of a receiver's {@code variables}: reads a text from a copy. Thread-safe. */
@FunctionalInterface
public interface Variable {
    /** How a file name refers to a variable. */
    Pattern IN_FILE_NAME = Pattern.compile("%([\\w.-]+)%");

    /** Empty if the message has no such value. */
    String read(XiHeader header, Supplier<Content> payload);

    /** Throws {@link IllegalArgumentException} if the text names no source of values. */
    static Variable parse(String text, Map<String, String> namespaces) {
        if (text.startsWith("message:")) {
            Function<XiHeader, String> field = field(text.substring("message:".length()));
            return (header, payload) -> field.apply(header);
        }
        if (text.startsWith("attribute:")) {
            String path = text.substring("attribute:".length());
            int slash = path.lastIndexOf('/');
            if (slash < 1 || path.indexOf('^') >= 0) {
                throw new IllegalArgumentException(
                        "expected attribute:NAMESPACE/NAME, such as attribute:File/FileName");
            }
            String written = path.substring(0, slash);
            String namespace = written.contains(":") ? written : AdapterAttributes.ADAPTERS + written;
            return (header, payload) -> header.dynamicConfiguration()
                    .get(namespace, path.substring(slash + 1))
                    .orElse("");
        }
        Query query = new Query();
        Query.Question question = query.ask(PayloadPath.compile(text, namespaces), true, new Check.Exists(), 1);
        return (header, payload) -> {
            try (Query.Answers answers = query.on(payload.get())) {
                answers.read(question, () -> false);
                return answers.values(question).stream().findFirst().orElse("").strip();
            }
        };
    }

    /** By PI's names. */
    private static Function<XiHeader, String> field(String name) {
        return switch (name) {
            case "sender_party" -> header -> header.get(HeaderField.SENDER_PARTY);
            case "sender_service" -> header -> header.get(HeaderField.SENDER_SERVICE);
            case "receiver_party" -> header -> header.get(HeaderField.RECEIVER_PARTY);
            case "receiver_service" -> header -> header.get(HeaderField.RECEIVER_SERVICE);
            case "interface_name" -> header -> interfaceOf(header).name();
            case "interface_namespace" -> header -> interfaceOf(header).namespace();
            case "message_id" -> header -> header.messageId().normalized();
            case "message_id_hex" ->
                header -> header.messageId().normalized().replace("-", "").toUpperCase(Locale.ROOT);
            default ->
                throw new IllegalArgumentException(
                        "expected message: with sender_party, sender_service, receiver_party,"
                                + " receiver_service, interface_name, interface_namespace, message_id or message_id_hex");
        };
    }

    private static InterfaceName interfaceOf(XiHeader copy) {
        return copy.receiverInterface().isEmpty() ? copy.senderInterface() : copy.receiverInterface();
    }
}
