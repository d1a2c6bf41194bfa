// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.export;

import io.xiheader.header.Party;
import io.xiheader.internal.importer.directory.Channel;
import jakarta.xml.bind.annotation.XmlAnyElement;
import jakarta.xml.bind.annotation.XmlAttribute;
import jakarta.xml.bind.annotation.XmlElementWrapper;
import jakarta.xml.bind.annotation.XmlMixed;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** The JAXB binding of channels. A field is named as {@link ExportDocuments} spells its element. */
final class ChannelXml {
    private ChannelXml() {}

    /** From the Directory API. */
    static final class ApiChannel {
        Reference communicationChannelID = new Reference();
        ApiXml.Name adapterMetadata = new ApiXml.Name();
        String direction = "";
        String transportProtocol = "";
        String messageProtocol = "";
        List<ApiAttribute> adapterSpecificAttribute = new ArrayList<>();
        List<ApiTable> adapterSpecificTableAttribute = new ArrayList<>();
        ApiXml.Identifier senderIdentifier = new ApiXml.Identifier();
        ApiXml.Identifier receiverIdentifier = new ApiXml.Identifier();

        @XmlElementWrapper(name = "moduleProcess")
        List<Step> processStep = new ArrayList<>();

        Channel toModel() {
            Map<String, String> attributes = new TreeMap<>();
            adapterSpecificAttribute.forEach(each -> put(attributes, each.name, each.value));
            Map<String, List<Map<String, String>>> tables = new TreeMap<>();
            for (ApiTable table : adapterSpecificTableAttribute) {
                for (ApiRow row : table.valueTableRow) {
                    Map<String, String> cells = new TreeMap<>();
                    row.valueTableCell.forEach(cell -> cells.put(cell.columnName.strip(), cell.value));
                    addRow(tables, table.name, cells);
                }
            }
            return new Channel(
                    communicationChannelID.toModel(),
                    direction.strip().equalsIgnoreCase("Sender"),
                    adapterMetadata.name.strip(),
                    transportProtocol.strip(),
                    messageProtocol.strip(),
                    attributes,
                    tables,
                    Set.of(),
                    modules(processStep),
                    isForeign(senderIdentifier.schemeID) || isForeign(receiverIdentifier.schemeID));
        }
    }

    static final class Reference {
        String partyID = "";
        String componentID = "";
        String channelID = "";

        Channel.Key toModel() {
            return new Channel.Key(partyID, componentID, channelID);
        }
    }

    static final class ApiAttribute {
        String name = "";
        String value = "";
    }

    static final class ApiTable {
        String name = "";
        List<ApiRow> valueTableRow = new ArrayList<>();
    }

    static final class ApiRow {
        List<ApiCell> valueTableCell = new ArrayList<>();
    }

    static final class ApiCell {
        String columnName = "";
        String value = "";
    }

    static final class Step {
        String moduleName = "";
    }

    /** From a cache dump, or from a file export, which has its key and adapter outside. */
    static final class ObjectChannel {
        String channelObjectId = "";
        String partyName = "";
        String serviceName = "";
        String channelName = "";
        String adapterName = "";
        String channelDirection = "";
        String transportProtocol = "";
        String messageProtocol = "";
        String fromPartySchema = "";
        String toPartySchema = "";
        AttributeList channelAttributes = new AttributeList();
        Pipeline pipelineAttributes = new Pipeline();

        Channel toModel() {
            return toModel(new Channel.Key(partyName, serviceName, channelName), adapterName.strip());
        }

        Channel toModel(Channel.Key key, String adapter) {
            Map<String, String> attributes = new TreeMap<>();
            Map<String, List<Map<String, String>>> tables = new TreeMap<>();
            Set<String> secretTables = new TreeSet<>();
            for (ObjectAttribute attribute : channelAttributes.attribute) {
                StringBuilder text = new StringBuilder();
                for (Object part : attribute.value.content) {
                    if (part instanceof Element row) {
                        addRow(tables, attribute.name, cells(row));
                    } else {
                        text.append(part);
                    }
                }
                if (!attribute.value.isPassword.equals("true")) {
                    put(attributes, attribute.name, text.toString());
                } else if (tables.containsKey(attribute.name.strip())) {
                    secretTables.add(attribute.name.strip());
                }
            }
            return new Channel(
                    key,
                    channelDirection.strip().equals("I"),
                    adapter,
                    transportProtocol.strip(),
                    messageProtocol.strip(),
                    attributes,
                    tables,
                    secretTables,
                    modules(pipelineAttributes.pipelineConfig),
                    isForeign(fromPartySchema) || isForeign(toPartySchema));
        }

        private static Map<String, String> cells(Element row) {
            Map<String, String> cells = new TreeMap<>();
            NodeList fields = row.getElementsByTagName("field");
            for (int i = 0; i < fields.getLength(); i++) {
                Element field = (Element) fields.item(i);
                cells.put(ApiXml.text(field, "fieldname").strip(), ApiXml.text(field, "fieldvalue"));
            }
            return cells;
        }
    }

    static final class AttributeList {
        @XmlElementWrapper(name = "adapterTypeData")
        List<ObjectAttribute> attribute = new ArrayList<>();
    }

    static final class ObjectAttribute {
        String name = "";
        TextOrRows value = new TextOrRows();
    }

    static final class TextOrRows {
        @XmlAttribute
        String isPassword = "";

        @XmlMixed
        @XmlAnyElement
        List<Object> content = new ArrayList<>();
    }

    static final class Pipeline {
        @XmlElementWrapper(name = "pipelineData")
        List<Step> pipelineConfig = new ArrayList<>();
    }

    private static void put(Map<String, String> attributes, String name, String value) {
        if (!value.isBlank()) {
            attributes.put(name.strip(), value.strip());
        }
    }

    private static void addRow(Map<String, List<Map<String, String>>> tables, String name, Map<String, String> cells) {
        if (cells.values().stream().anyMatch(value -> !value.isBlank())) {
            tables.computeIfAbsent(name.strip(), absent -> new ArrayList<>()).add(cells);
        }
    }

    private static List<String> modules(List<Step> steps) {
        return steps.stream().map(step -> step.moduleName.strip()).toList();
    }

    private static boolean isForeign(String scheme) {
        return !scheme.isBlank() && !scheme.strip().equals(Party.XI_SCHEME);
    }
}
