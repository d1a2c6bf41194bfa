// SPDX-License-Identifier: Apache-2.0
package io.xiheader.rules;

import io.xiheader.content.Content;
import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.routing.Copy;
import io.xiheader.routing.RoutingException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Short ways to write rules and messages in tests. */
public final class Fixtures {
    public static final String ID = "0a1b2c3d-0000-4000-8000-00000000abcd";

    /** A payload that no test may open. */
    public static final Content UNTOUCHABLE = new Content() {
        @Override
        public InputStream open() {
            throw new AssertionError("the payload was opened");
        }

        @Override
        public long size() {
            return 1;
        }
    };

    private static final String RECEIVERS = """
            version: 1
            namespaces: {o: "urn:example:orders"}
            parties:
              - name: ACME
                identifiers:
                  - {agency: "016", scheme: DUNS, value: 012345678}
                  - {agency: 009, scheme: GLN, value: 4012345000009}
            receivers:
              - {service: A, endpoint: "mock:a"}
              - {service: B, endpoint: "mock:b"}
              - {service: C, endpoint: "mock:c"}
              - {party: ACME, service: ORDERS, scheme: DUNS, endpoint: "mock:acme"}
            """;

    private Fixtures() {}

    public static RuleSet load(String yaml) {
        return RuleSet.load(bytes(yaml), "rules.yaml");
    }

    /** The receivers A, B, C and ACME/ORDERS, and then these sections. */
    public static RuleSet withReceivers(String sections) {
        return load(RECEIVERS + sections);
    }

    /** One routing entry for the sender SHOP, with these keys. */
    public static RuleSet entry(String keys) {
        return withReceivers("routing:\n  - name: orders\n    match: {senderService: SHOP}\n" + keys.indent(4));
    }

    public static XiHeader.Builder order() {
        return XiHeader.builder()
                .messageId(MessageId.parse(ID))
                .sender(Address.ofService("SHOP"))
                .senderInterface(new InterfaceName("Order_Out", "urn:example:orders"));
    }

    public static Content xml(String text) {
        return Content.of(bytes(text));
    }

    public static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    /** The receivers' names, "ignored", or the kind of the refusal. */
    public static String outcome(Supplier<List<Copy>> determination) {
        try {
            List<Copy> copies = determination.get();
            return copies.isEmpty()
                    ? "ignored"
                    : copies.stream().map(Copy::receiver).collect(Collectors.joining(" "));
        } catch (RoutingException e) {
            return e.kind().name();
        }
    }

    public static String outcome(RuleSet rules, XiHeader.Builder header, Content payload) {
        return outcome(() -> rules.determine(header.build(), payload));
    }
}
