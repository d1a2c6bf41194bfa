// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.soap;

import io.xiheader.internal.format.xml.XmlStreams;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamReader;

/** A version of SOAP. A caller is answered in its own. */
public enum SoapVersion {
    V1_1("http://schemas.xmlsoap.org/soap/envelope/", "text/xml"),
    V1_2("http://www.w3.org/2003/05/soap-envelope", "application/soap+xml");

    final String namespace;
    final String mediaType;

    SoapVersion(String namespace, String mediaType) {
        this.namespace = namespace;
        this.mediaType = mediaType;
    }

    /** The version that a request's or a receiver's content type stands for. */
    public static SoapVersion ofType(String contentType) {
        return contentType.toLowerCase(Locale.ROOT).contains(V1_2.mediaType) ? V1_2 : V1_1;
    }

    /** The version of the envelope at which the parser stands, if it is one. */
    public static Optional<SoapVersion> ofEnvelope(XMLStreamReader in) {
        return Stream.of(values()).filter(each -> each.isAt(in, "Envelope")).findFirst();
    }

    boolean isAt(XMLStreamReader in, String name) {
        return in.getLocalName().equals(name) && XmlStreams.namespace(in).equals(namespace);
    }
}
