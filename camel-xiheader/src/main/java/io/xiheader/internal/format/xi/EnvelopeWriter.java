// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.xi;

import static io.xiheader.header.HeaderField.CONVERSATION_ID;
import static io.xiheader.header.HeaderField.MESSAGE_ID;
import static io.xiheader.header.HeaderField.QUALITY_OF_SERVICE;
import static io.xiheader.header.HeaderField.REF_TO_MESSAGE_ID;
import static io.xiheader.header.HeaderField.TIME_SENT;
import static io.xiheader.header.HeaderField.VERSION_MAJOR;
import static io.xiheader.header.HeaderField.VERSION_MINOR;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.format.xi.Ack;
import io.xiheader.format.xi.Envelope;
import io.xiheader.format.xi.Hop;
import io.xiheader.format.xi.ManifestEntry;
import io.xiheader.format.xi.SoapFault;
import io.xiheader.format.xi.XiError;
import io.xiheader.format.xi.XiFormatException;
import io.xiheader.format.xi.XiFormatException.Kind;
import io.xiheader.header.AckKind;
import io.xiheader.header.Address;
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageClass;
import io.xiheader.header.MessageId;
import io.xiheader.header.Party;
import io.xiheader.header.ProcessingMode;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.text.Printable;
import java.io.StringWriter;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamWriter2;
import org.jspecify.annotations.Nullable;

/** Writes an envelope as SAP's Java engines do: UTF-8, no XML declaration, no white space between elements. */
final class EnvelopeWriter {
    private static final Pattern NOT_XML = Pattern.compile("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\p{Cs}\\uFFFE\\uFFFF]");

    private final XMLStreamWriter2 out;

    private EnvelopeWriter(XMLStreamWriter2 out) {
        this.out = out;
    }

    static byte[] write(Envelope envelope, List<ManifestEntry> manifest) {
        StringWriter text = new StringWriter(1024);
        try {
            XMLStreamWriter2 out = XiXml.writer(text);
            new EnvelopeWriter(out).envelope(envelope, manifest);
            out.close();
        } catch (XMLStreamException e) {
            throw new XiFormatException(Kind.INVALID_HEADER, "The envelope cannot be written: " + XiXml.reason(e), e);
        }
        return text.toString().getBytes(UTF_8);
    }

    private void envelope(Envelope envelope, List<ManifestEntry> manifest) throws XMLStreamException {
        out.writeStartElement("SOAP", "Envelope", XiXml.SOAP);
        out.writeStartElement("SOAP", "Header", XiXml.SOAP);
        if (envelope.header() != null) {
            main(envelope.header());
            reliableMessaging(envelope.header());
            dynamicConfiguration(envelope.header().dynamicConfiguration());
        }
        if (envelope.ack() != null) {
            ack(envelope.ack());
        }
        if (envelope.error() != null && envelope.fault() == null) {
            error(envelope.error());
        }
        hops(envelope.hops());
        for (String block : envelope.otherBlocks()) {
            otherBlock(block);
        }
        out.writeEndElement();
        out.writeStartElement("SOAP", "Body", XiXml.SOAP);
        if (envelope.fault() != null) {
            fault(envelope.fault(), envelope.error());
        } else {
            manifest(manifest);
        }
        out.writeEndElement();
        out.writeEndElement();
    }

    private void main(XiHeader header) throws XMLStreamException {
        block("Main");
        optionalAttribute("versionMajor", header.get(VERSION_MAJOR));
        optionalAttribute("versionMinor", header.get(VERSION_MINOR));
        element("MessageClass", header.messageClass().toString());
        element("ProcessingMode", processingMode(header).toString());
        element("MessageId", dashed(header.get(MESSAGE_ID)));
        optional("RefToMessageId", dashed(header.get(REF_TO_MESSAGE_ID)));
        optional("ConversationId", header.get(CONVERSATION_ID));
        optional("TimeSent", header.get(TIME_SENT));
        address("Sender", header.sender());
        address("Receiver", header.receiver());
        InterfaceName name = header.receiverInterface();
        element("Interface", name.name(), "namespace", name.namespace());
        out.writeEndElement();
    }

    // The mode follows the quality of service, since a route may have changed that and left the mode as it was read.
    private static ProcessingMode processingMode(XiHeader header) {
        if (header.messageClass() != MessageClass.APPLICATION_MESSAGE) {
            return header.processingMode();
        }
        return header.isBestEffort() ? ProcessingMode.SYNCHRONOUS : ProcessingMode.ASYNCHRONOUS;
    }

    private static String dashed(String id) {
        return id.isEmpty() || id.contains("-") ? id : MessageId.parse(id).normalized();
    }

    private void address(String name, Address address) throws XMLStreamException {
        start(name);
        Party party = address.party();
        if (party.agency().isEmpty() && party.scheme().isEmpty()) {
            party = Party.named(party.name());
        }
        if (!party.equals(Party.NONE)) {
            element("Party", party.name(), "agency", party.agency(), "scheme", party.scheme());
        }
        element("Service", address.service());
        out.writeEndElement();
    }

    private void reliableMessaging(XiHeader header) throws XMLStreamException {
        if (!header.has(QUALITY_OF_SERVICE) && header.messageClass().isAcknowledgment()) {
            return;
        }
        block("ReliableMessaging");
        for (AckKind kind : AckKind.values()) {
            if (header.has(kind.flag())) {
                out.writeAttribute(kind.flag().parameter(), header.get(kind.flag()));
            }
        }
        element("QualityOfService", header.qualityOfService().toString());
        optional("QueueId", header.queueId().orElse(""));
        out.writeEndElement();
    }

    private void dynamicConfiguration(DynamicConfiguration configuration) throws XMLStreamException {
        if (!configuration.isEmpty()) {
            block("DynamicConfiguration");
            for (DynamicConfiguration.Attribute record : configuration.attributes()) {
                element("Record", record.value(), "namespace", record.namespace(), "name", record.name());
            }
            out.writeEndElement();
        }
    }

    private void ack(Ack ack) throws XMLStreamException {
        block("Ack");
        optionalAttribute("arrivedAtFinalReceiver", ack.arrivedAtFinalReceiver() ? "true" : "");
        for (AckKind kind : AckKind.values()) {
            optionalAttribute(
                    XiXml.notSupportedAttribute(kind), ack.notSupported().contains(kind) ? "true" : "");
        }
        element("Status", ack.status().toString());
        optional("Category", ack.category());
        out.writeEndElement();
    }

    private void error(XiError error) throws XMLStreamException {
        block("Error");
        element("Category", error.category());
        element("Code", error.code(), "area", error.area());
        for (int i = 0; i < XiError.PARAMETERS; i++) {
            element(
                    "P" + (i + 1),
                    i < error.parameters().size() ? error.parameters().get(i) : "");
        }
        element("AdditionalText", error.additionalText());
        InterfaceName fault = error.applicationFault();
        if (!fault.equals(InterfaceName.NONE)) {
            element("ApplicationFaultMessage", fault.name(), "namespace", fault.namespace());
        }
        element("Stack", error.stack());
        optional("Retry", error.retry());
        out.writeEndElement();
    }

    private void hops(List<Hop> hops) throws XMLStreamException {
        if (hops.isEmpty()) {
            return;
        }
        block("HopList");
        for (Hop hop : hops) {
            start("Hop", "timeStamp", hop.timeStamp(), "wasRead", Boolean.toString(hop.wasRead()));
            element("Engine", hop.engine(), "type", hop.engineType());
            element("Adapter", hop.adapter(), "namespace", hop.adapterNamespace());
            element("MessageId", hop.messageId());
            optional("Info", hop.info());
            out.writeEndElement();
        }
        out.writeEndElement();
    }

    // A route may have changed the text. Parsing it again ensures that it is exactly one well-formed block.
    private void otherBlock(String xml) throws XMLStreamException {
        List<String> parsed = EnvelopeParser.blocks(("<blocks>" + xml + "</blocks>").getBytes(UTF_8), null)
                .otherBlocks();
        for (String block : parsed) {
            out.writeRaw(block);
        }
    }

    private void manifest(List<ManifestEntry> manifest) throws XMLStreamException {
        start("Manifest");
        for (ManifestEntry entry : manifest) {
            start("Payload");
            out.writeAttribute("xlink", XiXml.XLINK, "type", "simple");
            out.writeAttribute("xlink", XiXml.XLINK, "href", checked("href", "cid:" + entry.contentId()));
            element("Name", entry.name());
            optional("Description", entry.description());
            element("Type", entry.type());
            out.writeEndElement();
        }
        out.writeEndElement();
    }

    private void fault(SoapFault fault, @Nullable XiError error) throws XMLStreamException {
        out.writeStartElement("SOAP", "Fault", XiXml.SOAP);
        unqualified("faultcode", "SOAP:" + fault.code());
        unqualified("faultstring", fault.text());
        if (!fault.actor().isEmpty()) {
            unqualified("faultactor", fault.actor());
        }
        if (error != null) {
            out.writeStartElement("detail");
            error(error);
            out.writeEndElement();
        }
        out.writeEndElement();
    }

    private void unqualified(String name, String text) throws XMLStreamException {
        out.writeStartElement(name);
        out.writeCharacters(checked(name, text));
        out.writeEndElement();
    }

    private void block(String name) throws XMLStreamException {
        start(name);
        out.writeAttribute("SOAP", XiXml.SOAP, "mustUnderstand", "1");
    }

    private void start(String name, String... attributes) throws XMLStreamException {
        out.writeStartElement("SAP", name, XiXml.XI);
        for (int i = 0; i < attributes.length; i += 2) {
            out.writeAttribute(attributes[i], checked(name, attributes[i + 1]));
        }
    }

    private void element(String name, String text, String... attributes) throws XMLStreamException {
        start(name, attributes);
        out.writeCharacters(checked(name, text));
        out.writeEndElement();
    }

    private void optional(String name, String text) throws XMLStreamException {
        if (!text.isEmpty()) {
            element(name, text);
        }
    }

    private void optionalAttribute(String name, String value) throws XMLStreamException {
        if (!value.isEmpty()) {
            out.writeAttribute(name, value);
        }
    }

    private static boolean isPlain(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < ' ' || text.charAt(i) >= Character.MIN_SURROGATE) {
                return false;
            }
        }
        return true;
    }

    private static String checked(String element, String text) {
        if (!isPlain(text) && NOT_XML.matcher(text).find()) {
            throw new XiFormatException(
                    Kind.INVALID_HEADER,
                    element + " is '" + Printable.shown(text) + "', with a character that XML cannot hold");
        }
        return text;
    }
}
