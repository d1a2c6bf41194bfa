// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.xi;

import io.xiheader.format.xi.Ack;
import io.xiheader.format.xi.Hop;
import io.xiheader.format.xi.ManifestEntry;
import io.xiheader.format.xi.XiError;
import io.xiheader.header.AckKind;
import io.xiheader.header.InterfaceName;
import io.xiheader.internal.format.mime.ContentIds;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;

/** Reads the small blocks beside the header. Each method starts on its element and ends on that element's end. */
final class BlockParser {
    private BlockParser() {}

    static Ack ack(Cursor in) throws XMLStreamException {
        boolean arrived = in.flag("arrivedAtFinalReceiver");
        Set<AckKind> notSupported = EnumSet.allOf(AckKind.class);
        notSupported.removeIf(kind -> !in.flag(XiXml.notSupportedAttribute(kind)));
        String status = "";
        String category = "";
        while (in.nextChild()) {
            switch (in.xiName()) {
                case "Status" -> status = in.text();
                case "Category" -> category = in.text();
                default -> in.skip();
            }
        }
        return new Ack(Ack.Status.parse(status), category, arrived, notSupported);
    }

    static XiError error(Cursor in) throws XMLStreamException {
        Map<String, String> texts = new HashMap<>();
        String area = "";
        String faultNamespace = "";
        while (in.nextChild()) {
            String name = in.xiName();
            switch (name) {
                case "Code" -> area = in.attribute("area");
                case "ApplicationFaultMessage" -> faultNamespace = in.attribute("namespace");
                default -> {}
            }
            if (name.isEmpty()) {
                in.skip();
            } else {
                texts.put(name, in.text());
            }
        }
        UnaryOperator<String> text = name -> texts.getOrDefault(name, "");
        return new XiError(
                text.apply("Category"),
                area,
                text.apply("Code"),
                Stream.of("P1", "P2", "P3", "P4").map(text).toList(),
                text.apply("AdditionalText"),
                new InterfaceName(text.apply("ApplicationFaultMessage"), faultNamespace),
                text.apply("Stack"),
                text.apply("Retry"));
    }

    /** The detail that PI's SOAP adapter gives its faults, in place of an Error block. */
    static XiError systemError(Cursor in) throws XMLStreamException {
        String context = "";
        String code = "";
        String text = "";
        while (in.nextChild()) {
            switch (in.name()) {
                case "context" -> context = in.text();
                case "code" -> code = in.text();
                case "text" -> text = in.text();
                default -> in.skip();
            }
        }
        return XiError.of(context, "", code, text);
    }

    static Hop hop(Cursor in) throws XMLStreamException {
        String timeStamp = in.attribute("timeStamp");
        boolean wasRead = in.flag("wasRead");
        String engineType = "";
        String engine = "";
        String adapterNamespace = "";
        String adapter = "";
        String messageId = "";
        String info = "";
        while (in.nextChild()) {
            switch (in.xiName()) {
                case "Engine" -> {
                    engineType = in.attribute("type");
                    engine = in.text();
                }
                case "Adapter" -> {
                    adapterNamespace = in.attribute("namespace");
                    adapter = in.text();
                }
                case "MessageId" -> messageId = in.text();
                case "Info" -> info = in.text();
                default -> in.skip();
            }
        }
        return new Hop(timeStamp, wasRead, engineType, engine, adapterNamespace, adapter, messageId, info);
    }

    static ManifestEntry payload(Cursor in) throws XMLStreamException {
        String href = in.attribute("href").strip();
        String name = "";
        String description = "";
        String type = "";
        while (in.nextChild()) {
            switch (in.xiName()) {
                case "Name" -> name = in.text();
                case "Description" -> description = in.text();
                case "Type" -> type = in.text();
                default -> in.skip();
            }
        }
        String contentId = href.regionMatches(true, 0, "cid:", 0, 4) ? href.substring(4) : href;
        return new ManifestEntry(ContentIds.bare(contentId), name, description, type);
    }
}
