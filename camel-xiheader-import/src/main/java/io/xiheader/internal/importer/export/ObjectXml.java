// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.export;

import io.xiheader.header.Party;
import io.xiheader.internal.importer.directory.Channel;
import io.xiheader.internal.importer.directory.Pi;
import io.xiheader.internal.importer.directory.Repository;
import jakarta.xml.bind.annotation.XmlAnyElement;
import jakarta.xml.bind.annotation.XmlAttribute;
import jakarta.xml.bind.annotation.XmlElement;
import jakarta.xml.bind.annotation.XmlElementWrapper;
import jakarta.xml.bind.annotation.XmlType;
import jakarta.xml.bind.annotation.XmlValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;

/**
 * The JAXB binding of the objects in file exports and cache dumps, and of {@code Receivers} documents. A field is named
 * as {@link ExportDocuments} spells its element. Who changed an object is left unbound on purpose.
 */
final class ObjectXml {
    private ObjectXml() {}

    static final class XiObj {
        Keyed idInfo = new Keyed();
        Generic generic = new Generic();
        ObjectContent content = new ObjectContent();
    }

    static final class Keyed {
        @XmlAttribute(name = "VID")
        String version = "";

        ObjectKey key = new ObjectKey();
    }

    static final class ObjectKey {
        @XmlAttribute
        String typeID = "";

        List<String> elem = new ArrayList<>();

        String part(int index) {
            return index < elem.size() ? elem.get(index).strip() : "";
        }

        Channel.Key ofChannel() {
            return new Channel.Key(part(0), part(1), part(2));
        }
    }

    static final class Generic {
        @XmlElementWrapper(name = "lnks")
        List<Link> lnkRole = new ArrayList<>();
    }

    static final class Link {
        @XmlAttribute
        String role = "";

        @XmlAttribute
        int kpos;

        Keyed lnk = new Keyed();

        Repository.Link toModel() {
            return new Repository.Link(
                    role,
                    kpos,
                    lnk.key.typeID,
                    lnk.key.elem.stream().map(String::strip).toList());
        }
    }

    static final class ObjectContent {
        @Nullable
        AllInOne allInOne;

        ChannelXml.@Nullable ObjectChannel channel;
        ValueMappingXml.@Nullable ObjectGroup valuemapping;
    }

    static final class AllInOne {
        @XmlAttribute
        String version = "";

        String fromPartyName = "";
        String fromServiceName = "";
        String fromInterfaceName = "";
        String fromInterfaceNamespace = "";
        String toPartyName = "";
        String toServiceName = "";
        Connectivity senderConnectivity = new Connectivity();
        NamespaceMapping namespaceMapping = new NamespaceMapping();
        Otherwise noReceiverBehaviour = new Otherwise();

        @XmlElementWrapper(name = "receiverConfigurations")
        List<ReceiverConfiguration> receiverConfiguration = new ArrayList<>();

        @Nullable
        Assignments receiverAssignmentList;

        @XmlElementWrapper(name = "receiverConnectivityList")
        List<Connectivity> receiverConnectivity = new ArrayList<>();

        ConditionList conditions = new ConditionList();
    }

    static final class NamespaceMapping {
        @XmlElementWrapper(name = "nsm")
        List<Definition> definition = new ArrayList<>();
    }

    static final class Definition {
        @XmlAttribute
        String prefix = "";

        @XmlAttribute
        String uri = "";
    }

    static final class Otherwise {
        String ifNoReceiverFound = "0";
        String defaultReceiverId = "";

        @Nullable
        Recipient receiver;
    }

    static final class ReceiverConfiguration {
        String receiverId = "";
        Recipient receiver = new Recipient();
        String qualityOfService = "";

        @XmlElementWrapper(name = "interfaceDeterminations")
        List<InterfaceLine> interfaceDetermination = new ArrayList<>();
    }

    @XmlType(name = "objectRecipient")
    static final class Recipient {
        String receiverConditionId = "";
        Holder partyExtractor = new Holder();
        Holder partyAgencyExtractor = new Holder();
        Holder partySchemaExtractor = new Holder();
        Holder serviceExtractor = new Holder();

        Pi.Recipient toModel() {
            return new Pi.Recipient(
                    partyExtractor.toModel(),
                    partyAgencyExtractor.toModel(),
                    partySchemaExtractor.toModel(),
                    serviceExtractor.toModel());
        }
    }

    static final class Holder {
        @XmlElement(name = "trd_extractor")
        Extractor extractor = new Extractor();

        Pi.Value toModel() {
            boolean multiline = !(extractor.multline + extractor.multiline).isBlank();
            return switch (extractor.type.strip()) {
                case "", "KO" -> Pi.Value.constant(extractor.value);
                case "XP" -> new Pi.Value(Pi.Value.Kind.XPATH, extractor.value, "", extractor.datatype, multiline);
                case "CT" ->
                    new Pi.Value(
                            Pi.Value.Kind.CONTEXT, extractor.cobjname, extractor.cobjns, extractor.datatype, multiline);
                default -> new Pi.Value(Pi.Value.Kind.UNKNOWN, extractor.type, "", "", false);
            };
        }
    }

    @XmlType(name = "objectExtractor")
    static final class Extractor {
        String type = "";
        String value = "";
        String datatype = "";
        String multline = ""; // both spellings occur
        String multiline = "";
        String cobjns = "";
        String cobjname = "";
    }

    static class Interface {
        String interfaceName = "";
        String interfaceNamespace = "";
        String receiverConnectivityId = "";
    }

    /** Older versions have their one interface here, or in a link, and not in a list. */
    @XmlType(name = "objectInterfaceLine")
    static final class InterfaceLine extends Interface {
        String operation = "";
        String fromOperation = "";
        String fromXmlRoot = "";
        String fromXmlRootNamespace = "";
        String interfaceConditionId = "";
        ConditionList condition = new ConditionList();
        String counter = "";
        String mappingRequired = "";
        String intfMappingName = "";
        String intfMappingNamespace = "";
        Properties properties = new Properties();
        Binding binding = new Binding();

        @XmlElementWrapper(name = "interfaces")
        @XmlElement(name = "interface")
        List<Interface> interfaces = new ArrayList<>();
    }

    static final class Binding {
        Properties properties = new Properties();
    }

    static final class Properties {
        List<Property> property = new ArrayList<>();
    }

    static final class Property {
        @XmlAttribute
        String name = "";

        @XmlAttribute
        String type = "";

        @XmlValue
        String value = "";
    }

    static final class Assignments {
        @XmlAttribute
        String mode = "";

        List<Assignment> receiverAssignment = new ArrayList<>();
    }

    static final class Assignment {
        String operation = "";
        String receiverConditionId = "";

        @XmlElementWrapper(name = "receiverIds")
        List<String> receiverId = new ArrayList<>();

        @XmlAnyElement
        List<Element> other = new ArrayList<>();
    }

    static final class Connectivity {
        String receiverConnectivityId = "";
        String channelObjectId = "";
        String validationMode = "";
        String virusScanMode = "";
        Switches allInOneAttributes = new Switches();
        HeaderMapping headerMapping = new HeaderMapping();

        @XmlElementWrapper(name = "users")
        @XmlElement(name = "name")
        List<String> users = new ArrayList<>();

        Pi.Processing processing(Channel.Key channel) {
            return Pi.Processing.of(
                    channel,
                    !validationMode.strip().matches("0?"),
                    !virusScanMode.strip().matches("|0|NO"),
                    allInOneAttributes.attribute.stream().anyMatch(AgreementXml.Switch::propagatesPrincipal));
        }
    }

    static final class Switches {
        @XmlElementWrapper(name = "adapterTypeData")
        List<AgreementXml.Switch> attribute = new ArrayList<>();
    }

    @XmlType(name = "objectHeaderMapping")
    static final class HeaderMapping {
        /** A full cache dump nests the element twice. */
        @Nullable
        HeaderMapping headerMapping;

        @XmlElementWrapper(name = "fieldMapping")
        List<Field> field = new ArrayList<>();
    }

    static final class Field {
        String name = "";
        FieldValue extractor = new FieldValue();
    }

    static final class FieldValue {
        Holder extractorData = new Holder();
    }

    static final class ConditionList {
        @XmlElement(name = "rds_condshort")
        List<When> all = new ArrayList<>();
    }

    @XmlType(name = "objectWhen")
    static final class When {
        String conditionid = "";
        List<Line> condline = new ArrayList<>();

        Pi.When toModel() {
            Map<String, List<Pi.Test>> blocks = new LinkedHashMap<>();
            condline.forEach(line -> blocks.computeIfAbsent(line.compgroup.strip(), absent -> new ArrayList<>())
                    .add(new Pi.Test(line.compop, line.lextractor.toModel(), line.rextractor.toModel())));
            return new Pi.When(List.copyOf(blocks.values()), false);
        }
    }

    static final class Line {
        String compgroup = "";
        String compop = "";
        Holder lextractor = new Holder();
        Holder rextractor = new Holder();
    }

    static final class CachedParty {
        String partyName = "";
        List<CachedIdentifier> partyIdentifier = new ArrayList<>();
    }

    static final class CachedIdentifier {
        String agency = "";
        String schema = "";
        String identifier = "";

        Party toModel() {
            return new Party(identifier, agency, schema);
        }
    }

    static final class ReceiverList {
        List<ListedReceiver> receiver = new ArrayList<>();
    }

    static final class ListedReceiver {
        ListedParty party = new ListedParty();
        String service = "";

        Pi.Recipient toModel() {
            return new Pi.Recipient(
                    Pi.Value.constant(party.name),
                    Pi.Value.constant(party.agency),
                    Pi.Value.constant(party.scheme),
                    Pi.Value.constant(service));
        }
    }

    static final class ListedParty {
        @XmlValue
        String name = "";

        @XmlAttribute
        String agency = "";

        @XmlAttribute
        String scheme = "";
    }
}
