// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.mappings;

import io.xiheader.header.InterfaceName;
import io.xiheader.internal.format.idoc.ControlRecord;
import io.xiheader.internal.importer.directory.NotCarriedOver;
import io.xiheader.internal.importer.directory.Repository;
import io.xiheader.internal.importer.output.OutputFolder;
import io.xiheader.internal.importer.output.Placeholders;
import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingResource;
import io.xiheader.internal.mapping.graphical.model.ObjectLink;
import io.xiheader.internal.schema.Schemas;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.w3c.dom.Element;

/** Writes the schemas that interfaces are validated against. */
public final class InterfaceSchemas {
    private static final String RFC = "urn:sap-com:document:sap:rfc:functions";

    private final Repository repository;
    private final OutputFolder folder;
    private final Placeholders placeholders;
    private final Map<InterfaceName, String> written = new HashMap<>();

    public InterfaceSchemas(Repository repository, OutputFolder folder, Placeholders placeholders) {
        this.repository = repository;
        this.folder = folder;
        this.placeholders = placeholders;
    }

    /** The file for the requests of an interface, or a placeholder if the exports do not give one that loads. */
    public String of(InterfaceName name) {
        return written.computeIfAbsent(name, absent -> {
            try {
                return write(name);
            } catch (IllegalArgumentException | MappingException e) {
                String reason = String.valueOf(e.getMessage())
                        .replace(folder.resolve("").toString(), ".");
                return placeholders.of(
                        "schema",
                        name.name(),
                        name,
                        "The XSD or WSDL file of the interface " + name.name() + ", since " + reason + ".");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private String write(InterfaceName name) throws IOException {
        ObjectLink message = request(name);
        Map<String, byte[]> files = TargetSchemas.of(List.of(message), repository, folder);
        String parent = folder.pathFor("schemas", name.name(), "", name);
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            folder.write(parent, file.getKey(), file.getValue());
        }
        String main = message.fileName() + (files.containsKey(message.fileName() + ".xsd") ? ".xsd" : ".wsdl");
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        new Schemas(path -> new MappingResource(folder.resolve(path).toUri(), Map.of(), loader))
                .load(parent + "/" + main);
        return parent + "/" + main;
    }

    private ObjectLink request(InterfaceName name) throws IOException {
        if (List.of(ControlRecord.NAMESPACE, RFC).contains(name.namespace())) {
            return new ObjectLink(
                    name.namespace().equals(RFC) ? "rfc" : "idoc", List.of(name.name(), name.namespace()), 0);
        }
        // Its operations are objects inside it.
        Element whole = (Element) RepositoryXml.content(repository.get("ifmmessif", name, "service interface"))
                .getParentNode();
        List<ObjectLink> requests = RepositoryXml.all(whole, "lnkRole").stream()
                .filter(link -> link.getAttribute("role").equals("REQUEST"))
                .flatMap(link -> RepositoryXml.all(link, "key").stream())
                .map(key -> new ObjectLink(
                        key.getAttribute("typeID"),
                        RepositoryXml.all(key, "elem").stream()
                                .map(Element::getTextContent)
                                .toList(),
                        0))
                .distinct()
                .toList();
        if (requests.size() != 1) {
            throw new NotCarriedOver("it has " + requests.size() + " request messages");
        }
        return requests.get(0);
    }
}
