// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.mappings;

import io.xiheader.header.InterfaceName;
import io.xiheader.internal.importer.directory.NotCarriedOver;
import io.xiheader.internal.importer.directory.Repository;
import io.xiheader.internal.importer.output.OutputFolder;
import io.xiheader.internal.mapping.graphical.model.ObjectLink;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.util.StringHelper;
import org.w3c.dom.Element;

/** Assembles the schemas of a message mapping's targets, or of an interface's message. The repository keeps each data type as an object of its own. */
final class TargetSchemas {
    private static final Pattern TYPE_LOCATION = Pattern.compile("ifr://schema\\?keyelements=([^|]*)\\|([^&]*).*");
    private static final String MESSAGE = """
            <?xml version="1.0" encoding="UTF-8"?>
            <xsd:schema xmlns:xsd="http://www.w3.org/2001/XMLSchema"%s>
            %s  <xsd:element name="%s"%s
            </xsd:schema>
            """;

    private final Repository repository;
    private final OutputFolder folder;

    /** By their paths from the mapping's folder. */
    private final Map<String, byte[]> files = new TreeMap<>();

    private final Set<InterfaceName> types = new HashSet<>();
    private final Queue<InterfaceName> unwritten = new ArrayDeque<>();

    private TargetSchemas(Repository repository, OutputFolder folder) {
        this.repository = repository;
        this.folder = folder;
    }

    /** The files by their paths from the mapping's folder. Throws a {@link NotCarriedOver} if a part is missing. */
    static Map<String, byte[]> of(List<ObjectLink> targets, Repository repository, OutputFolder folder)
            throws IOException {
        TargetSchemas schemas = new TargetSchemas(repository, folder);
        for (ObjectLink target : targets) {
            schemas.target(target);
        }
        while (!schemas.unwritten.isEmpty()) {
            schemas.type(schemas.unwritten.remove());
        }
        return schemas.files;
    }

    static InterfaceName nameOf(ObjectLink link) {
        return new InterfaceName(link.name(), link.key().size() > 1 ? link.key().get(1) : "");
    }

    private void target(ObjectLink link) throws IOException {
        InterfaceName name = nameOf(link);
        switch (link.type()) {
            case "ifmmessage", "ifmfaultm" -> message(link, repository.get(link.type(), name, "message type"));
            case "ifmextmes" ->
                external(link.fileName(), repository.get("ifmextdef", name, "external definition"), true);
            case "idoc" -> imported(link, repository.get("idoc", name, "IDoc"));
            case "rfcmsg", "rfc" -> imported(link, repository.get("rfc", name, "function module"));
            default -> throw new NotCarriedOver("its target " + link.name() + " has the unknown type " + link.type());
        }
    }

    private void message(ObjectLink link, Repository.Item message) throws IOException {
        String namespace = RepositoryXml.text(RepositoryXml.content(message), "xmlPayloadNs");
        boolean fault = link.type().equals("ifmfaultm");
        Map<String, InterfaceName> parts = new LinkedHashMap<>();
        if (fault) {
            parts.put(
                    "standard",
                    new InterfaceName("ExchangeFaultData", message.name().namespace()));
        }
        message.links("TYPE").stream().limit(1).forEach(type -> parts.put("addition", type.name()));
        if (parts.isEmpty()) {
            throw new NotCarriedOver("the message type " + link.name() + " names no data type");
        }
        StringBuilder references = new StringBuilder();
        StringBuilder body = new StringBuilder(fault ? "><xsd:complexType><xsd:sequence>" : "");
        parts.forEach((element, type) -> {
            references.append("  <xsd:%s schemaLocation=\"%s\"/>\n"
                    .formatted(
                            type.namespace().equals(namespace)
                                    ? "include"
                                    : "import namespace=\"" + escaped(type.namespace()) + '"',
                            needed(type)));
            body.append(fault ? "<xsd:element name=\"" + element + '"' : "")
                    .append(" xmlns:t=\"%s\" type=\"t:%s\"/>"
                            .formatted(escaped(type.namespace()), escaped(type.name())));
        });
        body.append(fault ? "</xsd:sequence></xsd:complexType></xsd:element>" : "");
        String target = namespace.isEmpty() ? "" : " targetNamespace=\"" + escaped(namespace) + '"';
        add(
                link.fileName() + ".xsd",
                MESSAGE.formatted(target, references, escaped(link.name()), body)
                        .getBytes(StandardCharsets.UTF_8));
    }

    private String needed(InterfaceName type) {
        if (types.add(type)) {
            unwritten.add(type);
        }
        return folder.pathFor("types", type.name(), ".xsd", type);
    }

    private void type(InterfaceName name) throws IOException {
        Repository.Item type = repository.get("ifmtypedef", name, "data type");
        for (Repository.Item enhancement : repository.all("ifmtypeenh")) {
            if (enhancement.links("ENH_TYPE").stream()
                    .anyMatch(link -> link.name().equals(name))) {
                throw new NotCarriedOver(
                        "the data type " + name.name() + " has an enhancement, which is not carried over");
            }
        }
        Element schema = RepositoryXml.child(RepositoryXml.content(type), type, "type", "schema", "schema");
        for (Element reference : references(schema)) {
            Matcher location = TYPE_LOCATION.matcher(reference.getAttribute("schemaLocation"));
            if (location.matches()) {
                String path = needed(new InterfaceName(location.group(1), location.group(2)));
                reference.setAttribute("schemaLocation", path.substring(path.indexOf('/') + 1));
            }
        }
        add(needed(name), RepositoryXml.bytes(schema));
    }

    private void imported(ObjectLink link, Repository.Item item) throws IOException {
        add(
                link.fileName() + ".wsdl",
                RepositoryXml.bytes(
                        RepositoryXml.child(RepositoryXml.content(item), item, "xmlcontent", "definitions")));
    }

    private void external(String file, Repository.Item definition, boolean addEnding) throws IOException {
        Element root = RepositoryXml.child(RepositoryXml.content(definition), definition, "extdef", "xml", "*");
        String ending = root.getLocalName().equals("schema") ? ".xsd" : ".wsdl";
        add(addEnding ? file + ending : file, RepositoryXml.bytes(root));
        for (Element reference : references(root)) {
            // Definitions refer to each other by the names of the files that they were made of.
            String wanted = fileOf(reference.getAttribute("schemaLocation"));
            for (Repository.Item other : repository.all("ifmextdef")) {
                if (!wanted.isEmpty()
                        && !files.containsKey(wanted)
                        && other.name().namespace().equals(definition.name().namespace())
                        && fileOf(RepositoryXml.text(RepositoryXml.content(other), "name"))
                                .equals(wanted)) {
                    external(wanted, other, false);
                }
            }
        }
    }

    private void add(String path, byte[] content) {
        byte[] earlier = files.put(path, content);
        if (earlier != null && !Arrays.equals(earlier, content)) {
            throw new NotCarriedOver("two of its schemas are called " + path);
        }
    }

    private static List<Element> references(Element schema) {
        return Stream.of("include", "import")
                .flatMap(name -> RepositoryXml.all(schema, name).stream())
                .toList();
    }

    private static String fileOf(String location) {
        return location.replaceFirst("(?s).*[/\\\\]", "");
    }

    private static String escaped(String text) {
        return StringHelper.xmlEncode(text);
    }
}
