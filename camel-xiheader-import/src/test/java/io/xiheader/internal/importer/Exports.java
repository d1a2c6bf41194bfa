// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer;

import io.xiheader.header.Address;
import io.xiheader.header.Party;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes Directory exports for tests, in the shapes of the API and of the file export. */
final class Exports {
    static final String NS = "urn:example:orders";
    static final String SYSTEM = "http://sap.com/xi/XI/System";

    private Exports() {}

    static String tag(String name, String... content) {
        return "<" + name + ">" + String.join("", content) + "</" + name + ">";
    }

    static String response(String type, String... objects) {
        return "<s:Envelope xmlns:s='http://schemas.xmlsoap.org/soap/envelope/'><s:Header/><s:Body><b:" + type
                + "ReadResponse xmlns:b='http://sap.com/xi/BASIS'>\n" + String.join("\n", objects)
                + "<LogMessageCollection/></b:"
                + type + "ReadResponse></s:Body></s:Envelope>";
    }

    /** A key from {@code party|service|interface|receiver party|receiver service}; the namespace is always the same. */
    static String key(String name, String fields) {
        String[] parts = (fields + "||").split("\\|", -1);
        return tag(
                name,
                tag("SenderPartyID", parts[0]),
                tag("SenderComponentID", parts[1]),
                tag("InterfaceName", parts[2]),
                tag("InterfaceNamespace", NS),
                tag("ReceiverPartyID", parts[3]),
                tag("ReceiverComponentID", parts[4]));
    }

    static String ico(String key, String rules, String... rest) {
        return tag(
                "IntegratedConfiguration",
                key("IntegratedConfigurationID", key),
                tag("Receivers", rules),
                String.join("", rest));
    }

    static String icos(String... configurations) {
        return response("IntegratedConfiguration", configurations);
    }

    static String rule(String... parts) {
        return tag("ReceiverRule", parts);
    }

    static String to(String receiver) {
        Address address = Address.parse(receiver);
        return tag("Receiver", tag("PartyID", address.party().name()), tag("ComponentID", address.service()));
    }

    /** A receiver in the shape of the 750 service and of classic objects. */
    static String partner(String party, String agency, String scheme, String service) {
        return tag(
                "Receiver",
                tag("CommunicationParty", party),
                tag("CommunicationPartySchema", constant(scheme)),
                tag("CommunicationPartyAgency", constant(agency)),
                tag("CommunicationComponent", service));
    }

    static String partner(String service) {
        return partner(constant(""), Party.XI_AGENCY, Party.XI_SCHEME, constant(service));
    }

    static String constant(String text) {
        return tag("TypeID", "Constant")
                + tag("Value", text.replace("&", "&amp;").replace("<", "&lt;"));
    }

    static String xpath(String path) {
        return tag("TypeID", "XPath") + tag("Value", path) + tag("Datatype", "xsd:string");
    }

    static String context(String namespace, String name) {
        return tag("TypeID", "Context Object")
                + tag("ContextObjectName", name)
                + tag("ContextObjectNamespace", namespace);
    }

    static String test(String left, String operator, String value) {
        return tag(
                "AtomicCondition",
                tag("Operator", operator),
                tag("LeftExtractor", left),
                tag("RightExtractor", constant(value)));
    }

    /** An OR of blocks, each of which is some tests. */
    static String when(String... blocks) {
        return tag(
                "Condition",
                Stream.of(blocks)
                        .map(block -> tag("AtomicConditionBlock", block))
                        .toArray(String[]::new));
    }

    static String prefix(String prefix, String uri) {
        return tag("PrefixNamespaceMapping", tag("URI", uri), tag("Prefix", prefix));
    }

    static String named(String element, String name) {
        return tag(element, tag("Name", name), tag("Namespace", "urn:example:in"));
    }

    static String interfaces(String receiver, String quality, String... rules) {
        return tag(
                "ReceiverInterfaces",
                to(receiver),
                Stream.of(rules).map(rule -> tag("ReceiverInterfaceRule", rule)).collect(Collectors.joining()),
                tag("QualityOfService", quality));
    }

    static String classic(String key, String... content) {
        return tag("ReceiverDetermination", key("ReceiverDeterminationID", key), String.join("", content));
    }

    static String interfaceDetermination(String key, String name, String... more) {
        return tag(
                "InterfaceDetermination",
                key("InterfaceDeterminationID", key),
                tag("Rule", named("Interface", name), String.join("", more)));
    }

    static String extractor(String element, String type, String value, String multiline) {
        return tag(element, tag("TRD_EXTRACTOR", tag("TYPE", type), tag("VALUE", value), tag("MULTLINE", multiline)));
    }

    /** The receivers A and B, each with the interface that a link numbered as its counter names. */
    static String receiverConfigurations() {
        return tag("ReceiverConfigurations", receiverConfiguration("A", 0), receiverConfiguration("B", 1));
    }

    static String receiverConfiguration(String service, int counter) {
        return tag(
                "ReceiverConfiguration",
                tag("ReceiverId", "id" + service),
                tag(
                        "Receiver",
                        extractor("PartyExtractor", "KO", "", " "),
                        extractor("ServiceExtractor", "KO", service, " ")),
                tag(
                        "InterfaceDeterminations",
                        tag(
                                "InterfaceDetermination",
                                tag("Counter", "" + counter),
                                tag("MappingRequired", "" + 2 * counter))));
    }

    static String xiObj(String name, int version, String body) {
        return "<p:xiObj xmlns:p='urn:sap-com:xi'><p:idInfo>" + objectKey("AllInOne", "", "SHOP", NS, name, "", "")
                + "</p:idInfo><p:generic><p:admInf><p:owner>MUSTERMANN</p:owner></p:admInf><p:lnks>"
                + link("IIF0", "A_In", "urn:a") + link("IIF1", "B_In", "urn:b") + link("MAP1", "OM_B", "urn:maps")
                + link("receiverChannel", "", "A", "CC_File_A")
                + "</p:lnks></p:generic><p:content><AllInOne version='" + version + "'>" + body
                + "</AllInOne></p:content></p:xiObj>";
    }

    static String objectKey(String type, String... parts) {
        return "<p:key typeID='" + type + "'>"
                + Stream.of(parts).map(part -> tag("p:elem", part)).collect(Collectors.joining()) + "</p:key>";
    }

    /** A transport file: each object after eight bytes, then the catalog, then the catalog's offset; and a checksum after each MiB. */
    static byte[] transport(String... objects) {
        ByteBuffer file = ByteBuffer.allocate(4 << 20).put(new byte[38]);
        StringBuilder catalog = new StringBuilder("<catalog><segments><segment type='header' offset='0' length='38'/>");
        for (String object : objects) {
            byte[] bytes = bytes(object);
            catalog.append("<segment type='modelElement' offset='%d' length='%d'/>"
                    .formatted(file.position(), bytes.length + 8));
            file.putLong(bytes.length).put(bytes);
        }
        long offset = file.position();
        file.putLong(0).put(bytes(catalog + "</segments></catalog>\n")).putLong(offset);
        ByteArrayOutputStream blocks = new ByteArrayOutputStream();
        for (int start = 0; start < file.position(); start += 1 << 20) {
            int length = Math.min(1 << 20, file.position() - start);
            blocks.write(file.array(), start, length);
            blocks.writeBytes(length == 1 << 20 ? bytes("checksum") : new byte[0]);
        }
        return blocks.toByteArray();
    }

    static byte[] zip(Map<String, byte[]> entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue());
            }
        }
        return bytes.toByteArray();
    }

    static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    static String link(String role, String... parts) {
        return "<p:lnkRole role='" + role + "'><p:lnk>" + objectKey("any", parts) + "</p:lnk></p:lnkRole>";
    }
}
