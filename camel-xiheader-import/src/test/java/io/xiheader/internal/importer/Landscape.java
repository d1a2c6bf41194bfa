// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer;

import static io.xiheader.internal.importer.Exports.ico;
import static io.xiheader.internal.importer.Exports.icos;
import static io.xiheader.internal.importer.Exports.interfaces;
import static io.xiheader.internal.importer.Exports.named;
import static io.xiheader.internal.importer.Exports.objectKey;
import static io.xiheader.internal.importer.Exports.response;
import static io.xiheader.internal.importer.Exports.rule;
import static io.xiheader.internal.importer.Exports.tag;
import static io.xiheader.internal.importer.Exports.to;
import static io.xiheader.internal.importer.Exports.zip;

import io.xiheader.internal.importer.directory.ImportScope;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Exports with channels and repository objects, and the folder that they become. */
final class Landscape {
    final Path exports;
    final Path out;

    Landscape(Path folder) throws IOException {
        exports = Files.createDirectories(folder.resolve("exports"));
        out = folder.resolve("parent/out");
    }

    Landscape add(String document) throws IOException {
        Files.writeString(Files.createTempFile(exports, "export", ".xml"), document);
        return this;
    }

    /** Orders from SHOP through its channel In, to ERP through its channel Out. */
    Landscape orders(String... interfaceRule) throws IOException {
        return add(icos(configuration("SHOP", "Order", "Order_In", "Out", String.join("", interfaceRule))));
    }

    static String configuration(String sender, String name, String received, String channel, String interfaceRule) {
        return ico(
                "|" + sender + "|" + name,
                rule(to("ERP")),
                tag("InboundProcessing", reference("CommunicationChannel", sender, "In")),
                interfaces("ERP", "EO", interfaceRule + named("Interface", received)),
                tag(
                        "OutboundProcessing",
                        to("ERP"),
                        named("ReceiverInterface", received),
                        reference("CommunicationChannel", "ERP", channel)));
    }

    /** The kind is {@code adapter transport protocol}; a setting is {@code name=value}, or XML. */
    Landscape sender(String kind, String... settings) throws IOException {
        return channel("SHOP", "In", "Sender", kind, settings);
    }

    Landscape receiver(String kind, String... settings) throws IOException {
        return channel("ERP", "Out", "Receiver", kind, settings);
    }

    Landscape channel(String service, String name, String direction, String kind, String... settings)
            throws IOException {
        String[] words = kind.split(" ", -1);
        StringBuilder body = new StringBuilder();
        for (String setting : settings) {
            String[] sides = setting.split("=", 2);
            body.append(
                    setting.startsWith("<")
                            ? setting
                            : tag(
                                    "AdapterSpecificAttribute",
                                    tag("Name", sides[0]),
                                    tag("Value", sides[1].replace("&", "&amp;"))));
        }
        return add(response(
                "CommunicationChannel",
                tag(
                        "CommunicationChannel",
                        reference("CommunicationChannelID", service, name),
                        tag("AdapterMetadata", tag("Name", words[0])),
                        tag("Direction", direction),
                        tag("TransportProtocol", words[1]),
                        tag("MessageProtocol", words[2]),
                        body.toString())));
    }

    /** Each row is {@code column=value|column=value}. */
    static String table(String name, String... rows) {
        StringBuilder body = new StringBuilder(tag("Name", name));
        for (String row : rows) {
            body.append(tag(
                    "ValueTableRow",
                    Stream.of(row.split("\\|"))
                            .map(cell -> cell.split("=", 2))
                            .map(cell -> tag("ValueTableCell", tag("ColumnName", cell[0]), tag("Value", cell[1])))
                            .toArray(String[]::new)));
        }
        return tag("AdapterSpecificTableAttribute", body.toString());
    }

    Landscape object(String type, String name, String links, String content) throws IOException {
        return add("<p:xiObj xmlns:p='urn:sap-com:xi'><p:idInfo>" + objectKey(type, name, "urn:example:in")
                + "</p:idInfo><p:generic><p:lnks>" + links + "</p:lnks></p:generic><p:content>" + content
                + "</p:content></p:xiObj>");
    }

    static String link(String role, int position, String type, String... key) {
        return "<p:lnkRole role='" + role + "' kpos='" + position + "'><p:lnk>" + objectKey(type, key)
                + "</p:lnk></p:lnkRole>";
    }

    Landscape archive(String name, Map<String, byte[]> entries) throws IOException {
        return object(
                "TRAFO_JAR",
                name,
                "",
                "<Archive><blob zipped='false'>!jar!" + Base64.getEncoder().encodeToString(zip(entries))
                        + "</blob></Archive>");
    }

    RuleSet imported(String... only) throws IOException {
        FolderImport.of(List.of(exports), new ImportScope(List.of(only)), out, new DirectoryImport.Listener() {});
        return RuleSet.load(Files.readAllBytes(out.resolve(FolderImport.RULES)), "rules.yaml");
    }

    String read(String file) throws IOException {
        return Files.readString(out.resolve(file));
    }

    /** The text of all that was written. */
    String everything() throws IOException {
        StringBuilder all = new StringBuilder();
        try (Stream<Path> files = Files.walk(out)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                all.append(Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        return all.toString();
    }

    private static String reference(String element, String service, String channel) {
        return tag(element, tag("ComponentID", service), tag("ChannelID", channel));
    }
}
