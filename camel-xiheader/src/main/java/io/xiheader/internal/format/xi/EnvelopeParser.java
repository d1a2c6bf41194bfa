// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.xi;

import static java.nio.charset.StandardCharsets.UTF_16;

import com.ctc.wstx.exc.WstxEOFException;
import com.ctc.wstx.exc.WstxIOException;
import com.ctc.wstx.exc.WstxLazyException;
import io.xiheader.format.xi.Ack;
import io.xiheader.format.xi.Envelope;
import io.xiheader.format.xi.Hop;
import io.xiheader.format.xi.ManifestEntry;
import io.xiheader.format.xi.SoapFault;
import io.xiheader.format.xi.XiError;
import io.xiheader.format.xi.XiFormatException;
import io.xiheader.format.xi.XiFormatException.Kind;
import io.xiheader.header.InvalidHeaderException;
import io.xiheader.internal.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/** Reads one envelope in one pass. Blocks may come in any order and under any prefixes. */
final class EnvelopeParser {
    private final Cursor in;
    private final int size;
    private final HeaderParser header;
    private final List<Hop> hops = new ArrayList<>();
    private final List<String> otherBlocks = new ArrayList<>();
    private final List<ManifestEntry> manifest = new ArrayList<>();
    private @Nullable Ack ack;
    private @Nullable XiError error;
    private @Nullable SoapFault fault;
    private @Nullable BlockCopier copier;

    private EnvelopeParser(Cursor in, int size) {
        this.size = size;
        this.in = in;
        this.header = new HeaderParser(in);
    }

    /** Reads a SOAP envelope. The charset of its MIME type counts only if the XML does not name an encoding. */
    static Envelope envelope(byte[] xml, int from, @Nullable String charset) {
        if (MessageStart.isUtf16(xml) && new String(xml, UTF_16).contains("\n--")) {
            throw new XiFormatException(
                    Kind.MALFORMED,
                    "This is a multipart that was saved as UTF-16, which changed its documents' bytes; save it as it came");
        }
        int start = MessageStart.skipBlanks(xml, from);
        boolean assume =
                charset != null && !charset.equalsIgnoreCase("utf-8") && !MessageStart.namesEncoding(xml, from);
        return parse(xml, start, assume ? charset : null, false);
    }

    /** Reads a root element of any name that holds envelopes or single blocks. */
    static Envelope blocks(byte[] xml, @Nullable String charset) {
        return parse(xml, 0, charset, true);
    }

    static boolean suggestsBulk(String name) {
        return name.contains("Bulk") || name.contains("Packag");
    }

    private static Envelope parse(byte[] xml, int from, @Nullable String charset, boolean loose) {
        try {
            XMLStreamReader2 reader = XiXml.reader(xml, from, charset);
            try {
                return new EnvelopeParser(new Cursor(reader), xml.length).document(loose);
            } finally {
                reader.close(); // hands its buffers to the next reader
            }
        } catch (XMLStreamException e) {
            throw malformed(e);
        }
    }

    private static XiFormatException malformed(XMLStreamException e) {
        String place = Cursor.place(e.getLocation());
        if (e instanceof WstxEOFException) {
            return new XiFormatException(Kind.TRUNCATED, place + "the XML is cut off. " + XiXml.reason(e), e);
        }
        if (e instanceof WstxIOException) {
            return new XiFormatException(
                    Kind.MALFORMED,
                    place + "the bytes cannot be read as text: " + XiXml.reason(e)
                            + ". Expected UTF-8, or an XML declaration that names the encoding",
                    e);
        }
        return new XiFormatException(Kind.MALFORMED, place + XiXml.reason(e), e);
    }

    private Envelope document(boolean loose) {
        try {
            boolean root = in.nextChild();
            if (loose) {
                looseBlocks();
            } else if (root && in.isIn(XiXml.SOAP) && in.name().equals("Envelope")) {
                soapEnvelope();
            } else {
                throw notAnEnvelope();
            }
            if (in.nextChild()) {
                throw in.problem(Kind.MALFORMED, "there is more after its end");
            }
            XiFormatException badValue = header.badValue();
            if (badValue != null) {
                throw badValue;
            }
            return new Envelope(header.header(), ack, error, fault, hops, otherBlocks, manifest);
        } catch (InvalidHeaderException e) {
            throw failure(in.problem(Kind.INVALID_HEADER, String.valueOf(e.getMessage())));
        } catch (XiFormatException e) {
            throw failure(e);
        } catch (XMLStreamException e) {
            throw failure(malformed(e));
        } catch (WstxLazyException e) {
            throw failure(
                    malformed(e.getCause() instanceof XMLStreamException cause ? cause : new XMLStreamException(e)));
        }
    }

    /** The first of the problems, with what could be read. */
    private XiFormatException failure(XiFormatException last) {
        XiFormatException first = Objects.requireNonNullElse(header.badValue(), last);
        try {
            return PartialHeader.on(first, header.header());
        } catch (InvalidHeaderException notEvenThat) {
            return first;
        }
    }

    private XiFormatException notAnEnvelope() {
        String advice = in.xiName().isEmpty() ? "" : ". A single header block can be inspected, but not processed";
        return new XiFormatException(
                Kind.NOT_XI,
                "This is no XI message: its root element is " + in.qualifiedName() + "; expected {" + XiXml.SOAP
                        + "}Envelope" + advice);
    }

    private void looseBlocks() throws XMLStreamException {
        while (in.nextChild()) {
            if (!in.isIn(XiXml.SOAP)) {
                block();
            } else if (in.name().equals("Fault")) {
                fault();
            } else {
                looseBlocks();
            }
        }
    }

    private void soapEnvelope() throws XMLStreamException {
        while (in.nextChild()) {
            if (in.isIn(XiXml.SOAP) && in.name().equals("Header")) {
                while (in.nextChild()) {
                    block();
                }
            } else if (in.isIn(XiXml.SOAP) && in.name().equals("Body")) {
                body();
            } else {
                throw in.problem(Kind.MALFORMED, "found " + in.qualifiedName() + "; expected the SOAP Header or Body");
            }
        }
    }

    private void block() throws XMLStreamException {
        String name = in.xiName();
        switch (name) {
            case "Main" -> header.main();
            case "ReliableMessaging" -> header.reliableMessaging();
            case "DynamicConfiguration" -> header.dynamicConfiguration();
            case "Ack" -> ack = BlockParser.ack(in);
            case "Error" -> error = BlockParser.error(in);
            case "HopList" -> hopList();
            case "Manifest" -> manifest();
            default -> {
                refuseBulk(name);
                if (copier == null) {
                    copier = in.copier(4L * size);
                }
                otherBlocks.add(copier.copy());
            }
        }
    }

    private void body() throws XMLStreamException {
        while (in.nextChild()) {
            if (in.xiName().equals("Manifest")) {
                manifest();
            } else if (in.isIn(XiXml.SOAP) && in.name().equals("Fault")) {
                fault();
            } else {
                refuseBulk(in.xiName());
                // Skipping this element would silently lose a business document.
                throw in.problem(
                        Kind.NOT_XI,
                        "the Body holds " + in.qualifiedName() + ", as in plain SOAP; expected a Manifest,"
                                + " with the documents as MIME parts");
            }
        }
    }

    private static void refuseBulk(String xiName) {
        if (suggestsBulk(xiName)) {
            throw XiFormatException.bulk("it has a " + Printable.shown(xiName) + " block");
        }
    }

    private void hopList() throws XMLStreamException {
        while (in.nextChild()) {
            if (in.xiName().equals("Hop")) {
                hops.add(BlockParser.hop(in));
            } else {
                in.skip();
            }
        }
    }

    private void manifest() throws XMLStreamException {
        while (in.nextChild()) {
            if (in.xiName().equals("Payload")) {
                manifest.add(BlockParser.payload(in));
            } else {
                refuseBulk(in.xiName());
                in.skip();
            }
        }
    }

    private void fault() throws XMLStreamException {
        String code = "";
        String text = "";
        String actor = "";
        while (in.nextChild()) {
            switch (in.name()) {
                case "faultcode" -> code = in.text();
                case "faultstring" -> text = in.text();
                case "faultactor" -> actor = in.text();
                case "detail" -> faultDetail();
                default -> in.skip();
            }
        }
        fault = new SoapFault(code.substring(code.indexOf(':') + 1), text, actor);
    }

    private void faultDetail() throws XMLStreamException {
        while (in.nextChild()) {
            if (in.xiName().equals("Error")) {
                error = BlockParser.error(in);
            } else if (in.isIn(XiXml.SOAP_ADAPTER) && in.name().equals("SystemError")) {
                error = BlockParser.systemError(in);
            } else {
                in.skip();
            }
        }
    }
}
