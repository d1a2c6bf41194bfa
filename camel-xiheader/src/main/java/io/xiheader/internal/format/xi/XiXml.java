// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.xi;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.api.WstxOutputProperties;
import com.ctc.wstx.stax.WstxOutputFactory;
import io.xiheader.format.xi.Envelope;
import io.xiheader.header.AckKind;
import io.xiheader.internal.text.Printable;
import io.xiheader.internal.xml.Woodstox;
import java.io.ByteArrayInputStream;
import java.io.Writer;
import java.util.Map;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;
import org.codehaus.stax2.XMLStreamWriter2;
import org.codehaus.stax2.io.Stax2ByteArraySource;
import org.jspecify.annotations.Nullable;

/** The protocol's namespaces, and the parser and writers for its envelopes. */
final class XiXml {
    static final String XI = Envelope.NAMESPACE;
    static final String SOAP_ADAPTER = "http://sap.com/xi/WebService/xi2.0";
    static final String SOAP = "http://schemas.xmlsoap.org/soap/envelope/";
    static final String XLINK = "http://www.w3.org/1999/xlink";

    private static final int MAX_DEPTH = 100;
    private static final int MAX_ATTRIBUTES = 100;
    private static final XMLInputFactory INPUT = Woodstox.inputFactory(Map.of(
            WstxInputProperties.P_MAX_ELEMENT_DEPTH,
            MAX_DEPTH,
            WstxInputProperties.P_MAX_ATTRIBUTES_PER_ELEMENT,
            MAX_ATTRIBUTES));
    private static final WstxOutputFactory OUTPUT = new WstxOutputFactory();
    private static final WstxOutputFactory LITERAL = new WstxOutputFactory();

    static {
        OUTPUT.setProperty(XMLOutputFactory.IS_REPAIRING_NAMESPACES, true);
        LITERAL.setProperty(WstxOutputProperties.P_OUTPUT_VALIDATE_STRUCTURE, false);
    }

    private XiXml() {}

    /** A reader that takes the encoding from the bytes unless it is given one. */
    static XMLStreamReader2 reader(byte[] xml, int from, @Nullable String encoding) throws XMLStreamException {
        return (XMLStreamReader2)
                (encoding == null
                        ? INPUT.createXMLStreamReader(new Stax2ByteArraySource(xml, from, xml.length - from))
                        : INPUT.createXMLStreamReader(
                                new ByteArrayInputStream(xml, from, xml.length - from), encoding));
    }

    /** A writer that declares namespaces where they are needed. */
    static XMLStreamWriter2 writer(Writer out) throws XMLStreamException {
        return (XMLStreamWriter2) OUTPUT.createXMLStreamWriter(out);
    }

    /** A writer that declares only the namespaces that it is told to, and takes any number of root elements. */
    static XMLStreamWriter2 literalWriter(Writer out) throws XMLStreamException {
        return (XMLStreamWriter2) LITERAL.createXMLStreamWriter(out);
    }

    /** The attribute of the Ack block that says that this acknowledgment will not come. */
    static String notSupportedAttribute(AckKind kind) {
        return kind.flag().parameter().replace("Requested", "NotSupported");
    }

    /** Why parsing or writing failed, in words that are safe to show to a sender. */
    static String reason(Exception e) {
        return Printable.shown(Woodstox.reason(e));
    }
}
