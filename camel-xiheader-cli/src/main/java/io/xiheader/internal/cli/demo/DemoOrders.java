// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.demo;

import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.format.xi.XiMessage;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** The demo's messages, in the order in which they are sent: the urgent ones come last. */
final class DemoOrders {
    private static final String NAMESPACE = "urn:example:orders";

    private DemoOrders() {}

    static List<Example> create() {
        return List.of(
                extract(1),
                extract(2),
                extract(3),
                order("Order_Out", "Order", 1001, "DE"),
                order("Order_Out", "Order", 1002, "NO"),
                order("Order_Out", "Order", 1003, "DE"),
                order("RushOrder_Out", "Rush order", 1004, "DE"),
                order("RushOrder_Out", "Rush order", 1005, "DE"));
    }

    private static Example extract(int number) {
        return new Example("Sales extract " + number, message(header("BW", "Extract_Out"), "Extract", number, "DE"));
    }

    private static Example order(String name, String kind, int number, String country) {
        return new Example(
                kind + " " + number + " for " + country, message(header("SHOP", name), "Order", number, country));
    }

    static XiHeader.Builder header(String sender, String name) {
        return XiHeader.builder().sender(Address.ofService(sender)).senderInterface(new InterfaceName(name, NAMESPACE));
    }

    static XiMessage message(XiHeader.Builder header, String root, int number, String country) {
        String xml = "<%s xmlns=\"%s\"><Number>%d</Number><Country>%s</Country></%1$s>"
                .formatted(root, NAMESPACE, number, country);
        Part document =
                Part.of(Part.MAIN_DOCUMENT, "application/xml", Content.of(xml.getBytes(StandardCharsets.UTF_8)));
        return XiMessage.of(header.build().completed(), Documents.of(document));
    }

    record Example(String title, XiMessage message) {
        XiHeader header() {
            return message.envelope().requireHeader();
        }
    }
}
