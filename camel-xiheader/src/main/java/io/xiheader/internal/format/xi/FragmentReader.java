// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.xi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.format.xi.Envelope;
import io.xiheader.format.xi.XiFormatException;
import io.xiheader.format.xi.XiFormatException.Kind;
import io.xiheader.internal.text.Printable;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads what people copy out of a message monitor: single blocks, several in a row with an XML declaration each,
 * prefixes that were declared further up, and the "-" that a browser puts before an element.
 */
final class FragmentReader {
    private static final Pattern MARK = Pattern.compile("(?m)^[ \\t\\u00a0]*+-[ \\t\\u00a0]*+(?=<)");
    private static final Pattern DECLARATION = Pattern.compile("<\\?xml\\s[^<>]*+>");
    private static final Pattern ENCODING = Pattern.compile("encoding\\s*=\\s*[\"']([\\w.-]+)");
    static final Pattern FIRST_ELEMENT = Pattern.compile("<(?:[\\w.-]++:)?+([A-Za-z][\\w.-]*+)");
    private static final Set<String> BLOCKS = Set.of(
            "Header",
            "Body",
            "Fault",
            "Main",
            "ReliableMessaging",
            "DynamicConfiguration",
            "Ack",
            "Error",
            "HopList",
            "Manifest",
            "System",
            "Diagnostic",
            "Passport",
            "RunTime",
            "PerformanceHeader",
            "Trace");
    private static final String ROOT =
            "<pasted xmlns:SAP='%1$s' xmlns:sap='%1$s' xmlns:xi='%1$s' xmlns:SOAP='%2$s' xmlns:soap='%2$s' xmlns:xlink='%3$s' xmlns:wsu='urn:wsu'>"
                    .formatted(XiXml.XI, XiXml.SOAP, XiXml.XLINK);

    private FragmentReader() {}

    static Envelope read(byte[] xml, int from, @Nullable String charset) {
        boolean wide = MessageStart.isUtf16(xml);
        // As ISO-8859-1 every byte stays what it is, so that the XML parser still judges the encoding.
        String text = new String(xml, from, xml.length - from, wide ? UTF_16 : ISO_8859_1);
        Matcher first = FIRST_ELEMENT.matcher(text);
        boolean pasted = first.find()
                && !text.contains("<!DOCTYPE")
                && (BLOCKS.contains(first.group(1))
                        || MARK.matcher(text).region(0, first.end()).find());
        if (!pasted) {
            return EnvelopeParser.envelope(xml, from, charset);
        }
        Matcher declared = ENCODING.matcher(text).region(0, first.start());
        String encoding = declared.find() ? declared.group(1) : charset;
        String blocks = DECLARATION.matcher(MARK.matcher(text).replaceAll("")).replaceAll("");
        Envelope envelope = EnvelopeParser.blocks(
                (ROOT + blocks + "</pasted>").getBytes(wide ? UTF_8 : ISO_8859_1), wide ? null : encoding);
        if (envelope.header() == null
                && !envelope.isFailure()
                && envelope.ack() == null
                && envelope.hops().isEmpty()
                && envelope.manifest().isEmpty()) {
            throw new XiFormatException(
                    Kind.NOT_XI,
                    "This is no XI message: it starts with the element " + Printable.shown(first.group(1))
                            + "; expected an envelope, or a block such as Main or Error in " + XiXml.XI);
        }
        return envelope;
    }
}
