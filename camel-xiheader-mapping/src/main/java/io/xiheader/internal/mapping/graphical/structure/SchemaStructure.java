// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.structure;

import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingResource;
import io.xiheader.internal.mapping.graphical.model.MappingFolder;
import io.xiheader.internal.mapping.graphical.structure.FieldDeclaration.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import org.apache.ws.commons.schema.XmlSchema;
import org.apache.ws.commons.schema.XmlSchemaAll;
import org.apache.ws.commons.schema.XmlSchemaAttribute;
import org.apache.ws.commons.schema.XmlSchemaAttributeGroup;
import org.apache.ws.commons.schema.XmlSchemaAttributeGroupRef;
import org.apache.ws.commons.schema.XmlSchemaChoice;
import org.apache.ws.commons.schema.XmlSchemaComplexContentExtension;
import org.apache.ws.commons.schema.XmlSchemaComplexContentRestriction;
import org.apache.ws.commons.schema.XmlSchemaComplexType;
import org.apache.ws.commons.schema.XmlSchemaContent;
import org.apache.ws.commons.schema.XmlSchemaElement;
import org.apache.ws.commons.schema.XmlSchemaGroup;
import org.apache.ws.commons.schema.XmlSchemaGroupRef;
import org.apache.ws.commons.schema.XmlSchemaParticle;
import org.apache.ws.commons.schema.XmlSchemaSequence;
import org.apache.ws.commons.schema.XmlSchemaSimpleContent;
import org.apache.ws.commons.schema.XmlSchemaSimpleContentExtension;
import org.apache.ws.commons.schema.XmlSchemaSimpleContentRestriction;
import org.apache.ws.commons.schema.XmlSchemaType;
import org.apache.ws.commons.schema.XmlSchemaUse;
import org.jspecify.annotations.Nullable;

/** Flattens a schema's content models to lists of fields, as PI's editor shows them. */
public final class SchemaStructure {
    private static final int MAX_NESTING = 100;

    private final SchemaFiles files;
    private int nesting;

    private SchemaStructure(SchemaFiles files) {
        this.files = files;
    }

    /** The global element of this name, from an XSD or a WSDL. */
    public static FieldDeclaration root(MappingResource file, MappingFolder folder, QName name) throws IOException {
        SchemaFiles files = new SchemaFiles(file, folder);
        return new SchemaStructure(files).element(files.find("element", name, XmlSchema::getElements), 1, 1);
    }

    private FieldDeclaration element(XmlSchemaElement use, long min, long max) {
        XmlSchemaElement element =
                use.isRef() ? files.find("element", use.getRef().getTargetQName(), XmlSchema::getElements) : use;
        QName name = element.isTopLevel() ? element.getQName() : element.getWireName();
        // The type of an optional element is read only if the mapping uses it, and may be missing until then.
        boolean structure = min > 0
                && type(element) instanceof XmlSchemaComplexType complex
                && !(complex.getContentModel() instanceof XmlSchemaSimpleContent);
        return new FieldDeclaration(name, structure ? Kind.STRUCTURE : Kind.VALUE, (int) min, (int) max, () -> {
            List<FieldDeclaration> fields = new ArrayList<>();
            addContent(type(element), fields);
            return fields;
        });
    }

    private @Nullable XmlSchemaType type(XmlSchemaElement element) {
        return element.getSchemaType() != null ? element.getSchemaType() : type(element.getSchemaTypeName());
    }

    private @Nullable XmlSchemaType type(@Nullable QName name) {
        return name == null || name.getNamespaceURI().equals(XMLConstants.W3C_XML_SCHEMA_NS_URI)
                ? null
                : files.find("type", name, XmlSchema::getSchemaTypes);
    }

    private void addContent(@Nullable XmlSchemaType type, List<FieldDeclaration> fields) {
        if (!(type instanceof XmlSchemaComplexType complex)) {
            return;
        }
        XmlSchemaContent content = complex.getContentModel() == null
                ? null
                : complex.getContentModel().getContent();
        if (content instanceof XmlSchemaComplexContentExtension extension) {
            nested(() -> addContent(type(extension.getBaseTypeName()), fields));
            addParticle(extension.getParticle(), 1, 1, fields);
            addAttributes(extension.getAttributes(), fields);
        } else if (content instanceof XmlSchemaComplexContentRestriction restriction) {
            nested(() -> addContent(type(restriction.getBaseTypeName()), fields));
            fields.removeIf(field -> field.kind() != Kind.ATTRIBUTE);
            addParticle(restriction.getParticle(), 1, 1, fields);
            addAttributes(restriction.getAttributes(), fields);
        } else if (content instanceof XmlSchemaSimpleContentExtension extension) {
            nested(() -> addContent(type(extension.getBaseTypeName()), fields));
            addAttributes(extension.getAttributes(), fields);
        } else if (content instanceof XmlSchemaSimpleContentRestriction restriction) {
            nested(() -> addContent(type(restriction.getBaseTypeName()), fields));
            addAttributes(restriction.getAttributes(), fields);
        } else {
            addParticle(complex.getParticle(), 1, 1, fields);
            addAttributes(complex.getAttributes(), fields);
        }
    }

    /** A group's occurrences multiply those of its members, and the branches of a choice are optional. */
    private void addParticle(@Nullable Object member, long outerMin, long outerMax, List<FieldDeclaration> fields) {
        if (!(member instanceof XmlSchemaParticle particle)) {
            return;
        }
        long min = times(outerMin, particle.getMinOccurs());
        long max = times(outerMax, particle.getMaxOccurs());
        if (particle instanceof XmlSchemaElement element) {
            fields.add(element(element, min, max));
        } else if (particle instanceof XmlSchemaSequence sequence) {
            sequence.getItems().forEach(item -> addParticle(item, min, max, fields));
        } else if (particle instanceof XmlSchemaAll all) {
            all.getItems().forEach(item -> addParticle(item, min, max, fields));
        } else if (particle instanceof XmlSchemaChoice choice) {
            choice.getItems().forEach(item -> addParticle(item, 0, max, fields));
        } else if (particle instanceof XmlSchemaGroupRef reference) {
            XmlSchemaGroup group = files.find("group", reference.getRefName(), XmlSchema::getGroups);
            nested(() -> addParticle(group.getParticle(), min, max, fields));
        }
    }

    private static long times(long outer, long inner) {
        return Math.min(outer * Math.min(inner, Integer.MAX_VALUE), Integer.MAX_VALUE);
    }

    private void addAttributes(List<?> members, List<FieldDeclaration> fields) {
        for (Object member : members) {
            if (member instanceof XmlSchemaAttribute attribute) {
                QName name = attribute.isRef() ? attribute.getRef().getTargetQName() : attribute.getWireName();
                fields.removeIf(
                        field -> field.kind() == Kind.ATTRIBUTE && field.name().equals(name));
                if (attribute.getUse() != XmlSchemaUse.PROHIBITED) {
                    int min = attribute.getUse() == XmlSchemaUse.REQUIRED ? 1 : 0;
                    fields.add(new FieldDeclaration(name, Kind.ATTRIBUTE, min, 1, List::of));
                }
            } else if (member instanceof XmlSchemaAttributeGroupRef reference) {
                XmlSchemaAttributeGroup group = files.find(
                        "attribute group", reference.getRef().getTargetQName(), XmlSchema::getAttributeGroups);
                nested(() -> addAttributes(group.getAttributes(), fields));
            }
        }
    }

    private void nested(Runnable step) {
        if (++nesting > MAX_NESTING) {
            throw new MappingException("A type or group of the target's schema is defined by itself");
        }
        step.run();
        nesting--;
    }
}
