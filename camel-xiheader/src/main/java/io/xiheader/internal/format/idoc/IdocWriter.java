// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.idoc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.content.Content;
import io.xiheader.content.Part;
import io.xiheader.format.xi.XiFormatException;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.format.soap.SoapVersion;
import io.xiheader.internal.format.soap.SoapWriter;
import io.xiheader.internal.format.xml.XmlStreams;
import io.xiheader.internal.format.xml.XmlStreams.Writing;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes IDocs for a receiver, and the answers for a sender. */
public final class IdocWriter {
    /** The title of the page with which an SAP system accepts plain IDoc-XML. Callers look for it. */
    public static final String ACCEPTED = "IDoc-XML-inbound ok";

    private static final String SOAP_NAMESPACE = "urn:sap-com:document:sap:idoc:soap:messages";
    private static final long NUMBERS = 10_000_000_000_000_000L;

    /** The number that an IDoc's sender gave it, and its message's id. */
    public record Assignment(String number, MessageId id) {}

    private IdocWriter() {}

    /**
     * The document's IDocs, with their control records addressed to the header's receiver.
     *
     * @param systemId the receiver's, or empty; the same for the client
     * @throws XiFormatException if the document is no IDoc-XML
     */
    public static Part write(Part document, XiHeader header, String systemId, String client, boolean soap, Spool spool)
            throws IOException {
        Writing idocs = rewriting(document, soap ? SOAP_NAMESPACE : "", (control, position) -> {
            // The receiver knows a repeat by this id, so each IDoc of a package needs its own.
            MessageId id = position == 0
                    ? header.messageId()
                    : MessageId.derivedFrom(header.messageId().normalized(), "idoc", position.toString());
            return control.addressed(header, id, systemId, client);
        });
        return soap
                ? new SoapWriter(SoapVersion.V1_1, spool).envelope(null, idocs)
                : XmlStreams.write(spool, "text/xml; charset=utf-8", idocs);
    }

    /** All IDocs of the data as one plain document, without envelope and namespaces. */
    public static Part plain(Part data, Spool spool) throws IOException {
        return XmlStreams.write(spool, XmlStreams.TYPE, rewriting(data, "", (control, position) -> control));
    }

    /** The answer to plain IDoc-XML. */
    public static Part page() {
        String html = "<html><head><title>" + ACCEPTED + "</title></head><body>" + ACCEPTED + "</body></html>";
        return Part.of(Part.MAIN_DOCUMENT, "text/html; charset=utf-8", Content.of(html.getBytes(UTF_8)));
    }

    /** The answer to IDocs in SOAP. The number that a receiver gives an IDoc is made of its id. */
    public static Part assignments(String root, List<Assignment> all, SoapWriter soap) throws IOException {
        return soap.envelope(null, out -> {
            out.writeStartElement(root + "Response");
            out.writeDefaultNamespace(SOAP_NAMESPACE);
            for (Assignment each : all) {
                out.writeStartElement("IdocAssign");
                long number = Math.floorMod(each.id().uuid().getLeastSignificantBits(), NUMBERS);
                XmlStreams.leaf(out, "TransferId", each.number());
                XmlStreams.leaf(out, "DbId", String.format(Locale.ROOT, "%016d", number));
                out.writeEndElement();
            }
            out.writeEndElement();
        });
    }

    private static Writing rewriting(
            Part document, String namespace, BiFunction<ControlRecord, Integer, ControlRecord> change) {
        return out -> {
            int[] position = {0};
            IdocReader.walk(document, idoc -> {
                try {
                    if (position[0] == 0) {
                        startRoot(idoc.root(), namespace, out);
                    }
                    idoc.write(change.apply(idoc.control(), position[0]++), out);
                } catch (XMLStreamException e) {
                    throw XmlStreams.failure(e);
                }
            });
            out.writeEndElement();
        };
    }

    private static void startRoot(String name, String namespace, XMLStreamWriter out) throws XMLStreamException {
        out.writeStartElement(name);
        if (!namespace.isEmpty()) {
            out.writeDefaultNamespace(namespace);
        }
    }
}
