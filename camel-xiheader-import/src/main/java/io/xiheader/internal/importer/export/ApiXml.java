// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.export;

import io.xiheader.header.InterfaceName;
import io.xiheader.header.Party;
import io.xiheader.internal.importer.directory.Pi;
import jakarta.xml.bind.annotation.XmlAnyElement;
import jakarta.xml.bind.annotation.XmlAttribute;
import jakarta.xml.bind.annotation.XmlElement;
import jakarta.xml.bind.annotation.XmlElements;
import jakarta.xml.bind.annotation.XmlValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/**
 * The JAXB binding of the Directory API's read responses, in both versions. A field is named as {@link ExportDocuments}
 * spells its element. Administrative data is left unbound on purpose.
 */
final class ApiXml {
    private ApiXml() {}

    /** An integrated configuration or a receiver determination; the latter has its rules at the top. */
    static final class Determination extends RuleList {
        @Nullable
        Id integratedConfigurationID;

        @Nullable
        Id receiverDeterminationID;

        AgreementXml inboundProcessing = new AgreementXml();

        @Nullable
        Receivers receivers;

        List<InterfaceDetermination> receiverInterfaces = new ArrayList<>();
        List<AgreementXml> outboundProcessing = new ArrayList<>();
        List<Prefix> prefixNamespaceMapping = new ArrayList<>();

        Pi.Configuration toModel(String file, boolean classic) {
            Pi.Configuration model = new Pi.Configuration(file);
            Id id = classic ? receiverDeterminationID : integratedConfigurationID;
            model.key = id == null ? null : id.toModel();
            model.classic = classic;
            model.inbound = inboundProcessing.toInbound();
            model.prefixes.putAll(prefixes(prefixNamespaceMapping));
            (receivers == null ? this : receivers).addTo(model);
            if (receivers != null) {
                unreadable("", receivers.other).ifPresent(model.lines::add);
            }
            for (InterfaceDetermination each : receiverInterfaces) {
                model.addInterfaces(
                        each.receiver.partyID, each.receiver.componentID, each.qualityOfService.strip(), each.rules());
            }
            outboundProcessing.forEach(outbound -> model.outbound.add(outbound.toOutbound(model.prefixes)));
            return model;
        }
    }

    static class RuleList {
        @XmlElements({@XmlElement(name = "receiverRule"), @XmlElement(name = "rule")})
        List<ReceiverLine> rules = new ArrayList<>();

        @XmlElements({@XmlElement(name = "externalReceiverRule"), @XmlElement(name = "include")})
        List<Include> includes = new ArrayList<>();

        List<Dynamic> dynamicReceiverRule = new ArrayList<>();
        String noReceiverBehaviour = "";

        @Nullable
        Recipient noReceiverReceiver;

        void addTo(Pi.Configuration model) {
            model.receiverRules = rules.size() + includes.size() + dynamicReceiverRule.size();
            for (ReceiverLine rule : rules) {
                model.lines.add(rule.toModel());
                unreadable(rule.operation.strip(), rule.other).ifPresent(model.lines::add);
            }
            includes.forEach(include -> include.receiverRuleID.forEach(
                    name -> model.lines.add(new Pi.Include(include.operation.strip(), name.strip()))));
            dynamicReceiverRule.forEach(rule -> model.lines.add(
                    new Pi.Extended(rule.operation.strip(), rule.mappingParamters.of(rule.mapping, false))));
            model.otherwise = switch (word(noReceiverBehaviour)) {
                case "", "errormessage" -> Pi.Otherwise.ERROR;
                case "ignore" -> Pi.Otherwise.IGNORE;
                case "specifiedreceiver" -> Pi.Otherwise.DEFAULT;
                default -> Pi.Otherwise.UNKNOWN;
            };
            model.defaultReceiver = noReceiverReceiver == null ? null : noReceiverReceiver.toModel();
        }
    }

    static final class Receivers extends RuleList {
        /** Needs no translation: wildcards show in the receivers themselves. */
        String receiverWildcardIndicator = "";

        @XmlAnyElement
        List<Element> other = new ArrayList<>();
    }

    static final class Id {
        String senderPartyID = "";
        String senderComponentID = "";
        String interfaceName = "";
        String interfaceNamespace = "";
        String receiverPartyID = "";
        String receiverComponentID = "";

        Pi.Key toModel() {
            return new Pi.Key(
                    senderPartyID,
                    senderComponentID,
                    interfaceName,
                    interfaceNamespace,
                    receiverPartyID,
                    receiverComponentID);
        }
    }

    static final class ReceiverLine {
        String operation = "";
        When condition = new When();
        List<Recipient> receiver = new ArrayList<>();

        @XmlAnyElement
        List<Element> other = new ArrayList<>();

        Pi.Receivers toModel() {
            return new Pi.Receivers(
                    operation.strip(),
                    condition.toModel(),
                    receiver.stream().map(Recipient::toModel).toList());
        }
    }

    static final class Include {
        String operation = "";
        List<String> receiverRuleID = new ArrayList<>();
    }

    static final class Dynamic {
        String operation = "";
        Name mapping = new Name();
        ParametersXml mappingParamters = new ParametersXml(); // PI's spelling
    }

    static final class NamedRule {
        String receiverRuleID = "";
        List<ReceiverLine> rule = new ArrayList<>();
    }

    /** Either two plain names, or four extractors. */
    static final class Recipient {
        String partyID = "";
        String componentID = "";
        Extractor communicationParty = new Extractor();
        Extractor communicationPartyAgency = new Extractor();
        Extractor communicationPartySchema = new Extractor();
        Extractor communicationComponent = new Extractor();

        Pi.Recipient toModel() {
            return componentID.isBlank()
                    ? new Pi.Recipient(
                            communicationParty.toModel(),
                            communicationPartyAgency.toModel(),
                            communicationPartySchema.toModel(),
                            communicationComponent.toModel())
                    : Pi.Recipient.named(partyID, componentID);
        }
    }

    static final class Extractor {
        String typeID = "";
        String value = "";
        String datatype = "";
        String contextObjectName = "";
        String contextObjectNamespace = "";

        // The API has no multiline flag. Every comparison in the file exports at hand had it set.
        Pi.Value toModel() {
            String name = contextObjectName.isBlank() ? value : contextObjectName;
            return switch (word(typeID)) {
                case "", "constant" -> Pi.Value.constant(value);
                case "xpath" -> new Pi.Value(Pi.Value.Kind.XPATH, value, "", datatype, true);
                case "contextobject", "technicalcontextobject" ->
                    new Pi.Value(Pi.Value.Kind.CONTEXT, name, contextObjectNamespace, datatype, true);
                case "messageheaderfield" -> new Pi.Value(Pi.Value.Kind.CONTEXT, name, Pi.SYSTEM, datatype, true);
                default -> new Pi.Value(Pi.Value.Kind.UNKNOWN, typeID, "", "", false);
            };
        }
    }

    static final class When {
        List<Block> atomicConditionBlock = new ArrayList<>();

        Pi.When toModel() {
            return new Pi.When(
                    atomicConditionBlock.stream()
                            .map(block -> block.atomicCondition.stream()
                                    .map(test -> new Pi.Test(
                                            test.operator, test.leftExtractor.toModel(), test.rightExtractor.toModel()))
                                    .toList())
                            .toList(),
                    false);
        }
    }

    static final class Block {
        List<Atomic> atomicCondition = new ArrayList<>();
    }

    static final class Atomic {
        String operator = "";
        Extractor leftExtractor = new Extractor();
        Extractor rightExtractor = new Extractor();
    }

    /** An object of its own, or the part of an integrated configuration for one receiver. */
    static final class InterfaceDetermination {
        Id interfaceDeterminationID = new Id();
        Recipient receiver = new Recipient();

        @XmlElements({@XmlElement(name = "receiverInterfaceRule"), @XmlElement(name = "rule")})
        List<InterfaceLine> lines = new ArrayList<>();

        List<Prefix> prefixNamespaceMapping = new ArrayList<>();
        String qualityOfService = "";

        Pi.Interfaces toModel() {
            return new Pi.Interfaces(
                    interfaceDeterminationID.toModel(),
                    prefixes(prefixNamespaceMapping),
                    qualityOfService.strip(),
                    rules());
        }

        List<Pi.InterfaceRule> rules() {
            return lines.stream().map(InterfaceLine::toModel).toList();
        }
    }

    static final class InterfaceLine {
        String operation = "";
        When condition = new When();
        Name mapping = new Name();
        ParametersXml mappingParameters = new ParametersXml();

        @XmlElement(name = "interface")
        List<Name> interfaces = new ArrayList<>();

        Pi.InterfaceRule toModel() {
            return new Pi.InterfaceRule(
                    operation.strip(),
                    condition.toModel(),
                    mapping.name.isBlank() ? null : mappingParameters.of(mapping, interfaces.size() > 1),
                    interfaces.stream().map(Name::toModel).toList());
        }
    }

    static final class Name {
        String name = "";
        String namespace = "";

        InterfaceName toModel() {
            return new InterfaceName(name, namespace);
        }
    }

    static final class Prefix {
        String prefix = "";
        String uri = "";
    }

    static final class Partner {
        String partyID = "";
        List<Identifier> additionalIdentifier = new ArrayList<>();
    }

    static final class Identifier {
        @XmlValue
        String value = "";

        @XmlAttribute
        String schemeAgencyID = "";

        @XmlAttribute
        String schemeID = "";

        Party toModel() {
            return new Party(value, schemeAgencyID, schemeID);
        }
    }

    /** The text of the first element of that name below this one; empty without one. */
    static String text(Element parent, String name) {
        Node found = parent.getElementsByTagName(name).item(0);
        return found == null ? "" : found.getTextContent();
    }

    static Optional<Pi.Line> unreadable(String operation, List<Element> other) {
        return other.stream()
                .filter(element -> !element.getTextContent().isBlank())
                .findFirst()
                .map(element -> new Pi.Unreadable(
                        operation,
                        "its receiver rules hold an element '" + element.getLocalName() + "' that is not understood"));
    }

    static Map<String, String> prefixes(List<Prefix> mappings) {
        Map<String, String> prefixes = new HashMap<>();
        mappings.forEach(mapping -> prefixes.put(mapping.prefix.strip(), mapping.uri.strip()));
        return prefixes;
    }

    // SAP's own examples spell the keywords with and without their blanks.
    static String word(String keyword) {
        return keyword.replaceAll("\\s", "").toLowerCase(Locale.ROOT);
    }
}
