// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.xi;

import static io.xiheader.header.HeaderField.CONVERSATION_ID;
import static io.xiheader.header.HeaderField.INTERFACE;
import static io.xiheader.header.HeaderField.INTERFACE_NAMESPACE;
import static io.xiheader.header.HeaderField.MESSAGE_CLASS;
import static io.xiheader.header.HeaderField.MESSAGE_ID;
import static io.xiheader.header.HeaderField.PROCESSING_MODE;
import static io.xiheader.header.HeaderField.QUALITY_OF_SERVICE;
import static io.xiheader.header.HeaderField.QUEUE_ID;
import static io.xiheader.header.HeaderField.RECEIVER_PARTY;
import static io.xiheader.header.HeaderField.RECEIVER_PARTY_AGENCY;
import static io.xiheader.header.HeaderField.RECEIVER_PARTY_SCHEME;
import static io.xiheader.header.HeaderField.RECEIVER_SERVICE;
import static io.xiheader.header.HeaderField.REF_TO_MESSAGE_ID;
import static io.xiheader.header.HeaderField.SENDER_PARTY;
import static io.xiheader.header.HeaderField.SENDER_PARTY_AGENCY;
import static io.xiheader.header.HeaderField.SENDER_PARTY_SCHEME;
import static io.xiheader.header.HeaderField.SENDER_SERVICE;
import static io.xiheader.header.HeaderField.TIME_SENT;
import static io.xiheader.header.HeaderField.VERSION_MAJOR;
import static io.xiheader.header.HeaderField.VERSION_MINOR;

import io.xiheader.format.xi.XiFormatException;
import io.xiheader.format.xi.XiFormatException.Kind;
import io.xiheader.header.AckKind;
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.HeaderField;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.InvalidHeaderException;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.text.Printable;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** Reads the three blocks that make up an {@link XiHeader}: Main, ReliableMessaging and DynamicConfiguration. */
final class HeaderParser {
    private static final AckKind[] ACK_KINDS = AckKind.values();

    private final Cursor in;
    private final XiHeader.Builder header = XiHeader.builder();
    private final Set<HeaderField> seen = EnumSet.noneOf(HeaderField.class);
    private final Map<String, String> records = new LinkedHashMap<>();
    private InterfaceName underSender = InterfaceName.NONE;

    /** Reading goes on after a bad value, since the sender and the id may follow it. */
    private @Nullable XiFormatException badValue;

    HeaderParser(Cursor in) {
        this.in = in;
    }

    @Nullable
    XiHeader header() {
        if (seen.isEmpty() && records.isEmpty()) {
            return null;
        }
        if (!seen.contains(INTERFACE)) {
            header.senderInterface(underSender);
        }
        return header.dynamicConfiguration(DynamicConfiguration.of(records)).build();
    }

    /** Why the first value that was left out is not valid. */
    @Nullable
    XiFormatException badValue() {
        return badValue;
    }

    void main() throws XMLStreamException {
        if (seen.contains(VERSION_MAJOR)) {
            throw XiFormatException.bulk("it has several Main blocks");
        }
        set(VERSION_MAJOR, in.attribute("versionMajor"));
        set(VERSION_MINOR, in.attribute("versionMinor"));
        while (in.nextChild()) {
            switch (in.xiName()) {
                case "MessageClass" -> messageClass(in.text());
                case "ProcessingMode" -> set(PROCESSING_MODE, in.text());
                case "MessageId" -> set(MESSAGE_ID, in.text());
                case "RefToMessageId" -> set(REF_TO_MESSAGE_ID, in.text());
                case "ConversationId" -> set(CONVERSATION_ID, in.text());
                case "TimeSent" -> set(TIME_SENT, in.text());
                case "Sender" -> address(SENDER_PARTY, SENDER_PARTY_AGENCY, SENDER_PARTY_SCHEME, SENDER_SERVICE);
                case "Receiver" ->
                    address(RECEIVER_PARTY, RECEIVER_PARTY_AGENCY, RECEIVER_PARTY_SCHEME, RECEIVER_SERVICE);
                case "Interface" -> {
                    set(INTERFACE_NAMESPACE, in.attribute("namespace"));
                    set(INTERFACE, in.text());
                }
                default -> in.skip();
            }
        }
    }

    void reliableMessaging() throws XMLStreamException {
        for (AckKind kind : ACK_KINDS) {
            set(kind.flag(), in.attribute(kind.flag().parameter()));
        }
        while (in.nextChild()) {
            switch (in.xiName()) {
                case "QualityOfService" -> set(QUALITY_OF_SERVICE, in.text());
                case "QueueId" -> set(QUEUE_ID, in.text());
                default -> in.skip();
            }
        }
    }

    void dynamicConfiguration() throws XMLStreamException {
        while (in.nextChild()) {
            if (in.xiName().equals("Record")) {
                records.put(DynamicConfiguration.key(in.attribute("namespace"), in.attribute("name")), in.exactText());
            } else {
                in.skip();
            }
        }
    }

    private void messageClass(String text) {
        if (!text.startsWith("Application") && EnvelopeParser.suggestsBulk(text)) {
            throw XiFormatException.bulk("its class is " + Printable.shown(text));
        }
        set(MESSAGE_CLASS, text);
    }

    private void address(HeaderField party, HeaderField agency, HeaderField scheme, HeaderField service)
            throws XMLStreamException {
        while (in.nextChild()) {
            String name = in.xiName();
            if (name.equals("Party")) {
                set(agency, in.attribute("agency"));
                set(scheme, in.attribute("scheme"));
                set(party, in.text());
            } else if (name.equals("Service")) {
                set(service, in.text());
            } else if (name.equals("Interface") && party == SENDER_PARTY) {
                String namespace = in.attribute("namespace");
                underSender = new InterfaceName(in.text(), namespace);
            } else {
                in.skip();
            }
        }
    }

    private void set(HeaderField field, String value) {
        if (!seen.add(field)) {
            throw in.problem(Kind.INVALID_HEADER, in.name() + " is given twice; expected it once");
        }
        try {
            header.set(field, value);
        } catch (InvalidHeaderException e) {
            badValue = badValue == null ? in.problem(Kind.INVALID_HEADER, String.valueOf(e.getMessage())) : badValue;
        }
    }
}
