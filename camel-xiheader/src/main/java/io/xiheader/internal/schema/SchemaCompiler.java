// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.schema;

import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingResource;
import io.xiheader.internal.xml.Dom;
import io.xiheader.internal.xml.SaxErrors;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigInteger;
import java.net.URI;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import javax.xml.XMLConstants;
import javax.xml.transform.Source;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.w3c.dom.ls.DOMImplementationLS;
import org.w3c.dom.ls.LSInput;
import org.xml.sax.SAXException;

/** Compiles an XSD, or the schemas inside a WSDL. It follows references by relative paths, and fetches no URL. */
final class SchemaCompiler {
    static final String LOCALE = "http://apache.org/xml/properties/locale";

    /** The JDK's validator takes no higher count. PI's has the same limit, and IDocs often exceed it. */
    private static final BigInteger MAX_OCCURS = BigInteger.valueOf(5000);

    private final MappingResource main;

    /** The schemas of a WSDL import each other by namespace alone. */
    private final Map<String, LSInput> embedded = new HashMap<>();

    SchemaCompiler(MappingResource main) {
        this.main = main;
    }

    /** Throws a {@link MappingException} with the reason. */
    Schema compile() {
        List<Source> sources = new ArrayList<>();
        for (Element schema : schemasOf(main)) {
            // Each needs an id of its own, or it would pass for one that has been read.
            LSInput input = input(schema, main.uri() + (sources.isEmpty() ? "" : "#" + sources.size()));
            embedded.putIfAbsent(schema.getAttribute("targetNamespace"), input);
            sources.add(new StreamSource(new StringReader(input.getStringData()), input.getSystemId()));
        }
        try {
            SchemaFactory factory = SchemaFactory.newDefaultInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setFeature("http://apache.org/xml/features/namespace-growth", true);
            factory.setProperty(LOCALE, Locale.ROOT);
            factory.setResourceResolver(
                    (type, namespace, publicId, location, base) -> resolve(namespace, location, base));
            return factory.newSchema(sources.toArray(Source[]::new));
        } catch (SAXException e) {
            throw new MappingException(String.valueOf(e.getMessage()), e);
        }
    }

    private @Nullable LSInput resolve(@Nullable String namespace, @Nullable String location, String base) {
        if (location == null) {
            return embedded.get(Objects.toString(namespace, ""));
        }
        if (location.matches("(?s)([^/]*:|[/\\\\]).*")) {
            throw new MappingException("it refers to " + location
                    + ", which is not fetched; save that file beside it, and refer to it by a relative path");
        }
        MappingResource file = main.at(URI.create(base.replaceFirst("#.*", ""))).resolve(location.replace("%20", " "));
        return input(schemasOf(file).get(0), file.uri().toString());
    }

    private static List<Element> schemasOf(MappingResource file) {
        try {
            List<Element> schemas = elements(Dom.parse(new ByteArrayInputStream(file.read()), Map.of())
                    .getElementsByTagNameNS(XMLConstants.W3C_XML_SCHEMA_NS_URI, "schema"));
            if (schemas.isEmpty()) {
                throw new MappingException(file.name() + " holds no XML schema; expected an XSD or a WSDL");
            }
            return schemas;
        } catch (NoSuchFileException e) {
            throw new MappingException(e.getFile() + ": no such file", e);
        } catch (IOException | SAXException e) {
            throw new MappingException(file.name() + " cannot be read: " + SaxErrors.reason(e), e);
        }
    }

    /** The schema as a document of its own. */
    private static LSInput input(Element schema, String id) {
        for (Node outer = schema.getParentNode(); outer instanceof Element; outer = outer.getParentNode()) {
            NamedNodeMap attributes = outer.getAttributes();
            for (int i = 0; i < attributes.getLength(); i++) {
                Node each = attributes.item(i);
                if (each.getNodeName().startsWith("xmlns") && !schema.hasAttribute(each.getNodeName())) {
                    schema.setAttributeNS(XMLConstants.XMLNS_ATTRIBUTE_NS_URI, each.getNodeName(), each.getNodeValue());
                }
            }
        }
        for (Element particle : elements(schema.getElementsByTagName("*"))) {
            String count = particle.getAttribute("maxOccurs").strip();
            if (count.matches("\\d+") && new BigInteger(count).compareTo(MAX_OCCURS) > 0) {
                particle.setAttribute("maxOccurs", "unbounded");
            }
        }
        DOMImplementationLS dom =
                (DOMImplementationLS) schema.getOwnerDocument().getImplementation();
        LSInput input = dom.createLSInput();
        input.setStringData(dom.createLSSerializer().writeToString(schema));
        input.setSystemId(id);
        return input;
    }

    private static List<Element> elements(NodeList nodes) {
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> (Element) nodes.item(i))
                .toList();
    }
}
