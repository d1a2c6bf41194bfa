// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.idoc;

import static io.xiheader.internal.format.xml.XmlStreams.nextChild;

import io.xiheader.content.Part;
import io.xiheader.format.xi.XiFormatException;
import io.xiheader.format.xi.XiFormatException.Kind;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.format.soap.SoapVersion;
import io.xiheader.internal.format.xml.ElementCopier;
import io.xiheader.internal.format.xml.XmlStreams;
import io.xiheader.internal.text.Printable;
import java.io.IOException;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.XMLStreamWriter;
import org.apache.commons.io.function.IOConsumer;

/** Goes through the IDocs of a document, which is plain or in a SOAP envelope. One IDoc is looked at a time. */
public final class IdocReader {
    static final String IDOC = "IDOC";

    private IdocReader() {}

    /** The IDoc at which the reader stands. It is valid until the consumer returns. */
    public static final class Idoc {
        private final XMLStreamReader in;
        private final String root;
        private final ControlRecord control;
        private boolean read;

        private Idoc(XMLStreamReader in, String root, ControlRecord control) {
            this.in = in;
            this.root = root;
            this.control = control;
        }

        /** The name of the document's root element, such as {@code ORDERS05}. */
        public String root() {
            return root;
        }

        public ControlRecord control() {
            return control;
        }

        /** This IDoc alone, without namespaces. The bytes are the same whether it came alone, in a package or in SOAP. */
        public Part document(Spool spool) throws IOException {
            return XmlStreams.write(spool, XmlStreams.TYPE, out -> {
                out.writeStartElement(root);
                write(control, out);
                out.writeEndElement();
            });
        }

        void write(ControlRecord other, XMLStreamWriter out) throws XMLStreamException {
            out.writeStartElement(IDOC);
            out.writeAttribute("BEGIN", "1");
            other.write(out);
            while (!read && hasSegment()) {
                ElementCopier.copyLocal(in, out);
                read = !nextChild(in);
            }
            out.writeEndElement();
        }

        private void skip() throws XMLStreamException {
            while (!read && hasSegment()) {
                XmlStreams.skip(in);
                read = !nextChild(in);
            }
        }

        private boolean hasSegment() {
            if (in.isStartElement() && in.getLocalName().equals(ControlRecord.SEGMENT)) {
                throw malformed("An IDoc has a control record behind its first segment");
            }
            return in.isStartElement();
        }
    }

    /**
     * Hands each IDoc to the consumer, and returns their number. Each must have a control record with its types.
     *
     * @throws XiFormatException also after some IDocs have been handed on: go through a document once before acting on it
     */
    public static int forEach(Part data, IOConsumer<Idoc> consumer) throws IOException {
        int[] number = {0};
        walk(data, idoc -> {
            number[0]++;
            if (idoc.control.get("MESTYP").isEmpty()
                    || idoc.control.get("IDOCTYP").isEmpty()) {
                throw malformed("IDoc " + number[0] + " of the document lacks a control record, "
                        + ControlRecord.SEGMENT + ", with MESTYP and IDOCTYP");
            }
            consumer.accept(idoc);
        });
        return number[0];
    }

    /** As {@link #forEach}, but a control record may be incomplete or missing. */
    static void walk(Part data, IOConsumer<Idoc> consumer) throws IOException {
        XmlStreams.read(data, in -> {
            boolean soap = SoapVersion.ofEnvelope(in).isPresent();
            if (soap) {
                enterBody(in);
            }
            String root = in.getLocalName();
            if (!nextChild(in)) {
                throw malformed("The document '" + Printable.shown(root) + "' holds no IDoc");
            }
            do {
                Idoc idoc = start(in, root);
                consumer.accept(idoc);
                idoc.skip();
            } while (nextChild(in));
            if (soap && nextChild(in)) {
                throw malformed("The SOAP body has a second element; expected one with IDocs");
            }
            XmlStreams.finish(in);
            return data;
        });
    }

    private static void enterBody(XMLStreamReader in) throws XMLStreamException {
        while (nextChild(in)) {
            if (!in.getLocalName().equals("Body")) {
                XmlStreams.skip(in);
            } else if (nextChild(in)) {
                return;
            }
        }
        throw malformed("The SOAP message holds no IDoc");
    }

    /** Leaves the parser at the first data segment, or at the IDoc's end. */
    private static Idoc start(XMLStreamReader in, String root) throws XMLStreamException {
        if (!in.getLocalName().equals(IDOC)) {
            throw malformed("The document '" + Printable.shown(root) + "' holds '" + Printable.shown(in.getLocalName())
                    + "'; expected " + IDOC);
        }
        ControlRecord control = ControlRecord.EMPTY;
        if (nextChild(in) && in.getLocalName().equals(ControlRecord.SEGMENT)) {
            control = ControlRecord.read(in);
            boolean unused = nextChild(in);
        }
        return new Idoc(in, root, control);
    }

    private static XiFormatException malformed(String text) {
        return new XiFormatException(Kind.MALFORMED, text);
    }
}
