// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.structure;

import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingResource;
import io.xiheader.internal.mapping.graphical.model.MappingFolder;
import io.xiheader.internal.mapping.graphical.model.MappingXml;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import javax.xml.namespace.QName;
import org.apache.ws.commons.schema.XmlSchema;
import org.apache.ws.commons.schema.XmlSchemaCollection;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.xml.sax.InputSource;

/** Reads an XSD, or the schemas of a WSDL, with what they include and import. Nothing is fetched from the network. */
final class SchemaFiles {
    private final XmlSchemaCollection collection = new XmlSchemaCollection();
    private final MappingFolder folder;
    private final MappingResource main;
    private final Set<String> missing = new TreeSet<>();
    private final Set<URI> seen = new HashSet<>();

    SchemaFiles(MappingResource main, MappingFolder folder) throws IOException {
        this.folder = folder;
        this.main = main;
        collection.setSchemaResolver((namespace, location, base) -> source(location, base));
        try {
            read(main);
        } catch (MappingException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new MappingException("The schema " + main.name() + " cannot be read: " + e.getMessage(), e);
        }
    }

    private void read(MappingResource file) throws IOException {
        if (!seen.add(file.uri())) {
            return;
        }
        Element root = MappingXml.parse(file.read(), file.name());
        boolean wsdl = !root.getLocalName().equals("schema");
        int number = 0;
        for (Element schema : wsdl ? MappingXml.all(root, "types/schema") : List.of(root)) {
            // The library tells the schemas of one namespace apart by their addresses.
            collection.read(schema, file.uri() + (wsdl ? "#" + number++ : ""));
        }
        for (Element part : wsdl ? MappingXml.all(root, "import") : List.<Element>of()) {
            Optional<MappingResource> other = locate(part.getAttribute("location"), file);
            if (other.isPresent()) {
                read(other.get());
            }
        }
    }

    private @Nullable InputSource source(@Nullable String location, @Nullable String base) {
        if (location == null || location.isEmpty()) {
            return null;
        }
        try {
            MappingResource from = base == null ? main : main.at(URI.create(base.replaceFirst("#.*", "")));
            MappingResource file = locate(location, from).orElse(null);
            if (file == null) {
                return null;
            }
            InputSource source = new InputSource(new ByteArrayInputStream(file.read()));
            source.setSystemId(file.uri().toString());
            return source;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Optional<MappingResource> locate(String location, MappingResource from) throws IOException {
        if (!location.contains(":") && !location.startsWith("/") && MappingFolder.exists(from.resolve(location))) {
            return Optional.of(from.resolve(location));
        }
        String name = location.replaceFirst(".*[/\\\\:]", "");
        Optional<MappingResource> found = folder.find(List.of(name), "");
        if (found.isEmpty()) {
            missing.add(location);
        }
        return found;
    }

    /** A global definition. One from a file without a namespace takes that of the file that includes it. */
    <T> T find(String kind, QName name, Function<XmlSchema, Map<QName, T>> definitions) {
        for (QName wanted : List.of(name, new QName(name.getLocalPart()))) {
            for (XmlSchema schema : collection.getXmlSchemas()) {
                T found = definitions.apply(schema).get(wanted);
                if (found != null) {
                    return found;
                }
            }
        }
        throw new MappingException("The schema " + main.name() + " lacks the " + kind + " " + name
                + (missing.isEmpty() ? "" : ". These files of it were not found: " + String.join(", ", missing)));
    }
}
