// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.idoc;

import io.xiheader.format.xi.XiFormatException;
import io.xiheader.format.xi.XiFormatException.Kind;
import io.xiheader.header.Address;
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageId;
import io.xiheader.header.Party;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.format.xml.XmlStreams;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.XMLStreamWriter;

/** An IDoc's {@code EDI_DC40} segment, and what it means for the XI header. Immutable. */
public record ControlRecord(Map<String, String> fields) {
    /** The namespace of all IDoc interfaces. */
    public static final String NAMESPACE = "urn:sap-com:document:sap:idoc:messages";

    /** Where PI's Java adapter and its ABAP predecessor put the fields in the dynamic configuration. */
    public static final List<String> ATTRIBUTE_NAMESPACES =
            List.of("http://sap.com/xi/XI/System/IDoc_AAE", "http://sap.com/xi/XI/System/IDoc");

    /** In the order of SAP's schema. */
    public static final List<String> FIELDS = List.of(
            ("TABNAM MANDT DOCNUM DOCREL STATUS DIRECT OUTMOD EXPRSS TEST IDOCTYP CIMTYP MESTYP MESCOD MESFCT STD STDVRS"
                            + " STDMES SNDPOR SNDPRT SNDPFC SNDPRN SNDSAD SNDLAD RCVPOR RCVPRT RCVPFC RCVPRN RCVSAD RCVLAD"
                            + " CREDAT CRETIM REFINT REFGRP REFMES ARCKEY SERIAL")
                    .split(" ", -1));

    static final String SEGMENT = "EDI_DC40";
    static final ControlRecord EMPTY = new ControlRecord(Map.of());

    private static final int MAX_FIELDS = 100;
    private static final String PORT_PREFIX = "SAP";
    private static final String LOGICAL_SYSTEM = "LS";
    private static final String SCHEME_PREFIX = "ALE#";

    static ControlRecord read(XMLStreamReader in) throws XMLStreamException {
        Map<String, String> fields = new LinkedHashMap<>();
        while (XmlStreams.nextChild(in)) {
            fields.put(in.getLocalName(), XmlStreams.value(in));
            if (fields.size() > MAX_FIELDS) {
                throw new XiFormatException(Kind.TOO_LARGE, "A control record has more than " + MAX_FIELDS + " fields");
            }
        }
        return new ControlRecord(Collections.unmodifiableMap(fields));
    }

    void write(XMLStreamWriter out) throws XMLStreamException {
        out.writeStartElement(SEGMENT);
        out.writeAttribute("SEGMENT", "1");
        for (Map.Entry<String, String> field : fields.entrySet()) {
            XmlStreams.leaf(out, field.getKey(), field.getValue());
        }
        out.writeEndElement();
    }

    /** A field's value; empty if it is missing. */
    public String get(String name) {
        return fields.getOrDefault(name, "");
    }

    /** Whether the IDoc comes from this system and client. An empty one stands for any. */
    public boolean isFrom(String systemId, String client) {
        return (systemId.isEmpty() || get("SNDPOR").equalsIgnoreCase(PORT_PREFIX + systemId))
                && (client.isEmpty() || withoutZeros(get("MANDT")).equals(withoutZeros(client)));
    }

    /** {@code MESTYP.IDOCTYP}, with {@code .CIMTYP} for an extension. */
    public InterfaceName interfaceName() {
        String extension = get("CIMTYP").isEmpty() ? "" : "." + get("CIMTYP");
        return new InterfaceName(get("MESTYP") + "." + get("IDOCTYP") + extension, NAMESPACE);
    }

    /**
     * The id that the IDoc gets whenever this sender sends it; none if it has no number. Receivers and the store
     * remember it, so the formula must never change.
     */
    public Optional<MessageId> id(Address sender) {
        String number = withoutZeros(get("DOCNUM"));
        return number.isEmpty()
                ? Optional.empty()
                : Optional.of(MessageId.derivedFrom(
                        "idoc",
                        sender.toString(),
                        get("SNDPOR").toUpperCase(Locale.ROOT),
                        withoutZeros(get("MANDT")),
                        number));
    }

    /** The header with this IDoc's interface, id, attributes and, unless a logical system sent it, party. */
    public XiHeader applyTo(XiHeader header) {
        Map<String, String> attributes =
                new LinkedHashMap<>(header.dynamicConfiguration().asMap());
        for (String namespace : ATTRIBUTE_NAMESPACES) {
            FIELDS.stream()
                    .filter(name -> !get(name).isEmpty())
                    .forEach(name -> attributes.put(DynamicConfiguration.key(namespace, name), get(name)));
        }
        XiHeader.Builder filled = header.toBuilder()
                .senderInterface(interfaceName())
                .sender(sender(header.sender()))
                .dynamicConfiguration(DynamicConfiguration.of(attributes));
        id(header.sender()).ifPresent(filled::messageId);
        return filled.build();
    }

    private Address sender(Address system) {
        String type = get("SNDPRT");
        if (!system.party().isEmpty()
                || type.isEmpty()
                || type.equals(LOGICAL_SYSTEM)
                || get("SNDPRN").isEmpty()) {
            return system;
        }
        String scheme = SCHEME_PREFIX + type + (get("SNDPFC").isEmpty() ? "" : "#" + get("SNDPFC"));
        return new Address(new Party(get("SNDPRN"), system.service(), scheme), system.service());
    }

    /**
     * The record as the receiver of this message gets it. What the header and the arguments do not say stays as it is.
     *
     * @param systemId the receiver's, or empty; the same for the client
     */
    ControlRecord addressed(XiHeader header, MessageId id, String systemId, String client) {
        Map<String, String> all = new LinkedHashMap<>();
        FIELDS.forEach(name -> all.put(name, ""));
        all.putAll(fields);
        all.put("TABNAM", SEGMENT);
        all.put("DIRECT", "2");
        all.put("ARCKEY", "urn:sap.com:msgid=" + id.normalized());
        if (!systemId.isEmpty()) {
            all.put("RCVPOR", PORT_PREFIX + systemId);
        }
        if (!client.isEmpty()) {
            all.put("MANDT", client);
        }
        putTypes(all, header);
        putPartner(all, "SND", header.sender());
        putPartner(all, "RCV", header.receiver());
        all.values().removeIf(String::isEmpty);
        return new ControlRecord(all);
    }

    // A copy whose receiver has no interface of its own may have been mapped to another type, which its record names.
    private void putTypes(Map<String, String> all, XiHeader header) {
        InterfaceName name = header.receiverInterface();
        String[] types = name.name().split("\\.", 3);
        boolean decides =
                !name.equals(header.senderInterface()) || get("MESTYP").isEmpty();
        if (decides && name.namespace().equals(NAMESPACE) && types.length > 1) {
            all.put("MESTYP", types[0]);
            all.put("IDOCTYP", types[1]);
            all.put("CIMTYP", types.length > 2 ? types[2] : "");
        }
    }

    private void putPartner(Map<String, String> all, String side, Address address) {
        if (address.party().scheme().startsWith(SCHEME_PREFIX)) {
            String[] scheme = address.party().scheme().split("#", 3);
            all.put(side + "PRT", scheme[1]);
            all.put(side + "PFC", scheme.length > 2 ? scheme[2] : "");
            all.put(side + "PRN", address.party().name());
        } else if (get(side + "PRN").isEmpty() && !address.service().isEmpty()) {
            all.put(side + "PRT", LOGICAL_SYSTEM);
            all.put(side + "PRN", address.service());
        }
    }

    private static String withoutZeros(String number) {
        return number.replaceFirst("^0+", "");
    }
}
