// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.soap;

import static io.xiheader.internal.format.xml.XmlStreams.leaf;

import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.format.xi.XiError;
import io.xiheader.header.MessageId;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.format.xi.XiWriter;
import io.xiheader.internal.format.xml.ElementCopier;
import io.xiheader.internal.format.xml.XmlStreams;
import io.xiheader.internal.format.xml.XmlStreams.Writing;
import java.io.IOException;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;

/** Writes SOAP messages of one version into a spool. */
public record SoapWriter(SoapVersion version, Spool spool) {
    private static final String PREFIX = "SOAP";

    /**
     * The main document as the body, which is empty without one. With attachments the result is a multipart.
     *
     * @param id for SAP's {@code messageId} header block
     */
    public Part message(Documents documents, @Nullable MessageId id) throws IOException {
        Part envelope = envelope(id, out -> copy(documents.main(), out));
        return documents.attachments().isEmpty() ? envelope : XiWriter.related(envelope, documents.attachments());
    }

    /** An application's fault, with its document as the detail. */
    public Part applicationFault(@Nullable Part document, String text) throws IOException {
        return fault(text.isBlank() ? "Application Error" : text, out -> copy(document, out));
    }

    /** The fault of PI's SOAP adapter. */
    public Part systemError(XiError error) throws IOException {
        return fault("Server Error", out -> {
            out.writeStartElement("s", "SystemError", SoapMessage.SOAP_ADAPTER);
            out.writeNamespace("s", SoapMessage.SOAP_ADAPTER);
            leaf(out, "context", "XIAdapter");
            leaf(
                    out,
                    "code",
                    XiError.writable(error.area().isEmpty() ? error.code() : error.area() + "." + error.code()));
            leaf(out, "text", XiError.writable(error.text()));
            out.writeEndElement();
        });
    }

    /** An envelope around whatever the work writes. */
    public Part envelope(@Nullable MessageId id, Writing body) throws IOException {
        return XmlStreams.write(spool, version.mediaType + "; charset=utf-8", out -> {
            start(out, "Envelope");
            out.writeNamespace(PREFIX, version.namespace);
            start(out, "Header");
            if (id != null) {
                out.writeStartElement("m", "messageId", SoapMessage.MESSAGE_ID);
                out.writeNamespace("m", SoapMessage.MESSAGE_ID);
                out.writeCharacters("uuid:" + id.normalized());
                out.writeEndElement();
            }
            out.writeEndElement();
            start(out, "Body");
            body.accept(out);
            out.writeEndElement();
            out.writeEndElement();
        });
    }

    private Part fault(String text, Writing detail) throws IOException {
        return envelope(null, out -> {
            start(out, "Fault");
            if (version == SoapVersion.V1_1) {
                leaf(out, "faultcode", PREFIX + ":Server");
                leaf(out, "faultstring", XiError.writable(text));
                out.writeStartElement("detail");
            } else {
                start(out, "Code");
                start(out, "Value");
                out.writeCharacters(PREFIX + ":Receiver");
                out.writeEndElement();
                out.writeEndElement();
                start(out, "Reason");
                start(out, "Text");
                out.writeAttribute("xml", XMLConstants.XML_NS_URI, "lang", "en");
                out.writeCharacters(XiError.writable(text));
                out.writeEndElement();
                out.writeEndElement();
                start(out, "Detail");
            }
            detail.accept(out);
            out.writeEndElement();
            out.writeEndElement();
        });
    }

    private void start(XMLStreamWriter out, String name) throws XMLStreamException {
        out.writeStartElement(PREFIX, name, version.namespace);
    }

    private static void copy(@Nullable Part document, XMLStreamWriter out) throws IOException {
        if (document != null && document.content().size() > 0) {
            XmlStreams.read(document, in -> {
                ElementCopier.copy(in, out, Map.of());
                XmlStreams.finish(in);
                return document;
            });
        }
    }
}
