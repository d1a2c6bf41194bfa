// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.soap;

import static io.xiheader.internal.format.xml.XmlStreams.nextChild;
import static io.xiheader.internal.format.xml.XmlStreams.skip;
import static io.xiheader.internal.format.xml.XmlStreams.value;

import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.format.xi.Envelope;
import io.xiheader.format.xi.SoapFault;
import io.xiheader.format.xi.XiError;
import io.xiheader.format.xi.XiFormatException;
import io.xiheader.format.xi.XiFormatException.Kind;
import io.xiheader.header.MessageId;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.format.mime.MediaType;
import io.xiheader.internal.format.xi.XiLimits;
import io.xiheader.internal.format.xi.XiReader;
import io.xiheader.internal.format.xml.ElementCopier;
import io.xiheader.internal.format.xml.XmlStreams;
import io.xiheader.internal.text.Printable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Takes the document out of a SOAP envelope, which may be the root of a multipart with attachments. */
public final class SoapReader {
    private final XMLStreamReader in;
    private final Spool spool;
    private final SoapVersion version;
    private @Nullable MessageId id;
    private @Nullable String notUnderstood;
    private @Nullable Envelope fault;
    private @Nullable XiError error;
    private @Nullable Part document;

    private SoapReader(XMLStreamReader in, Spool spool) {
        this.in = in;
        this.spool = spool;
        this.version = SoapVersion.ofEnvelope(in)
                .orElseThrow(() -> new XiFormatException(
                        Kind.NOT_XI,
                        "The root element is '" + Printable.shown(in.getName().toString())
                                + "'; expected a SOAP envelope"));
    }

    /** Throws an {@link XiFormatException} if the data is no whole SOAP message with at most one element in its body. */
    public static SoapMessage read(Part data, Spool spool, XiLimits limits) throws IOException {
        Documents parts = new XiReader(limits).parts(data, spool);
        return XmlStreams.read(
                Objects.requireNonNull(parts.main()), in -> new SoapReader(in, spool).envelope(parts.attachments()));
    }

    /** Whether the data starts as a SOAP message. */
    public static boolean isSoap(Part data) throws IOException {
        return MediaType.parse(data.contentType()).boundary() != null
                || versionOf(data).isPresent();
    }

    /** The version of the envelope that the data starts with, if it does. */
    public static Optional<SoapVersion> versionOf(Part data) throws IOException {
        try {
            return XmlStreams.read(data, SoapVersion::ofEnvelope);
        } catch (XiFormatException noXml) {
            return Optional.empty();
        }
    }

    private SoapMessage envelope(List<Part> attachments) throws XMLStreamException, IOException {
        Map<String, String> namespaces = ElementCopier.namespaces(in, Map.of());
        int bodies = 0;
        while (nextChild(in)) {
            if (version.isAt(in, "Header")) {
                header();
            } else if (version.isAt(in, "Body")) {
                bodies++;
                body(ElementCopier.namespaces(in, namespaces));
            } else {
                skip(in);
            }
        }
        XmlStreams.finish(in);
        if (bodies != 1) {
            throw new XiFormatException(Kind.MALFORMED, "The SOAP envelope has " + bodies + " bodies; expected one");
        }
        return new SoapMessage(version, id, notUnderstood, fault, new Documents(document, attachments));
    }

    private void header() throws XMLStreamException {
        while (nextChild(in)) {
            if (XmlStreams.namespace(in).equals(SoapMessage.MESSAGE_ID)) {
                id = MessageId.parse(value(in).replaceFirst("(?i)^(urn:)?uuid:", ""));
            } else if (in.getLocalName().equals("Security")) {
                refuseEncryption();
            } else {
                if (isMandatory()) {
                    notUnderstood = in.getName().toString();
                }
                skip(in);
            }
        }
    }

    /** WS-Addressing is not, since its blocks only repeat what the HTTP request says. Nor is a block for another actor. */
    private boolean isMandatory() {
        String actor = in.getAttributeValue(version.namespace, version == SoapVersion.V1_1 ? "actor" : "role");
        return String.valueOf(in.getAttributeValue(version.namespace, "mustUnderstand"))
                        .strip()
                        .matches("1|true")
                && (actor == null || actor.matches("|.*/(next|ultimateReceiver)"))
                && !XmlStreams.namespace(in)
                        .matches("http://(www.w3.org|schemas.xmlsoap.org|schemas.microsoft.com)/.*/addressing(/none)?");
    }

    private void refuseEncryption() throws XMLStreamException {
        while (nextChild(in)) {
            if (Set.of("EncryptedKey", "EncryptedData", "ReferenceList").contains(in.getLocalName())) {
                throw new XiFormatException(
                        Kind.MALFORMED,
                        "The message is encrypted. Switch message security off in the sender, and use TLS");
            }
            skip(in);
        }
    }

    private void body(Map<String, String> namespaces) throws XMLStreamException, IOException {
        if (!nextChild(in)) {
            return;
        }
        if (version.isAt(in, "Fault")) {
            fault(ElementCopier.namespaces(in, namespaces));
        } else {
            document = copy(namespaces);
        }
        if (nextChild(in)) {
            throw new XiFormatException(
                    Kind.MALFORMED,
                    "The SOAP body has a second element, '" + Printable.shown(in.getLocalName())
                            + "'; expected one document");
        }
    }

    private void fault(Map<String, String> namespaces) throws XMLStreamException, IOException {
        String code = "";
        String text = "";
        while (nextChild(in)) {
            switch (in.getLocalName()) {
                case "faultcode" -> code = value(in);
                case "faultstring" -> text = value(in);
                case "Code" -> code = children().getOrDefault("Value", "");
                case "Reason" -> text = children().getOrDefault("Text", "");
                case "detail", "Detail" -> detail(ElementCopier.namespaces(in, namespaces));
                default -> skip(in);
            }
        }
        SoapFault read = new SoapFault(code.substring(code.indexOf(':') + 1), text, "");
        fault = new Envelope(null, null, error, read, List.of(), List.of(), List.of());
    }

    private void detail(Map<String, String> namespaces) throws XMLStreamException, IOException {
        while (nextChild(in)) {
            if (in.getLocalName().equals("SystemError")
                    && XmlStreams.namespace(in).equals(SoapMessage.SOAP_ADAPTER)) {
                Map<String, String> fields = children();
                error = XiError.of(
                        fields.getOrDefault("context", ""),
                        "",
                        fields.getOrDefault("code", ""),
                        fields.getOrDefault("text", ""));
            } else if (document == null) {
                document = copy(namespaces);
            } else {
                skip(in);
            }
        }
    }

    private Map<String, String> children() throws XMLStreamException {
        Map<String, String> values = new HashMap<>();
        while (nextChild(in)) {
            if (Set.of("Value", "Text", "context", "code", "text").contains(in.getLocalName())) {
                values.putIfAbsent(in.getLocalName(), value(in));
            } else {
                skip(in);
            }
        }
        return values;
    }

    private Part copy(Map<String, String> inherited) throws IOException {
        return XmlStreams.write(spool, XmlStreams.TYPE, out -> ElementCopier.copy(in, out, inherited));
    }
}
