// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.export;

import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.Party;
import io.xiheader.internal.importer.directory.Channel;
import io.xiheader.internal.importer.directory.Pi;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Follows the ids and links of an integrated configuration from a file export or a cache dump. */
final class AllInOneReader {
    /** A constant that is bound to a parameter, with its type in braces. */
    private static final Pattern BOUND_CONSTANT = Pattern.compile("(?s)KO:(.*)\\{DXSDSIMP:[^{}]*}");

    private final ObjectXml.AllInOne body;
    private final List<ObjectXml.Link> links;
    private final Pi.Configuration model;
    private final Map<String, Pi.Recipient> recipients = new HashMap<>();

    private AllInOneReader(ObjectXml.AllInOne body, List<ObjectXml.Link> links, String file) {
        this.body = body;
        this.links = links;
        this.model = new Pi.Configuration(file);
    }

    /** From a cache dump, where it holds its key; or a bare body, which has none. */
    static Pi.Configuration read(ObjectXml.AllInOne body, String file) {
        Pi.Configuration model = new AllInOneReader(body, List.of(), file).read();
        if (!body.fromServiceName.isBlank()) {
            model.key = new Pi.Key(
                    body.fromPartyName,
                    body.fromServiceName,
                    body.fromInterfaceName,
                    body.fromInterfaceNamespace,
                    body.toPartyName,
                    body.toServiceName);
        }
        return model;
    }

    static Pi.Configuration read(ObjectXml.XiObj object, ObjectXml.AllInOne body, String file) {
        Pi.Configuration model = new AllInOneReader(body, object.generic.lnkRole, file).read();
        ObjectXml.ObjectKey key = object.idInfo.key;
        if (!key.part(1).isEmpty()) {
            // The namespace comes before the interface here.
            model.key = new Pi.Key(key.part(0), key.part(1), key.part(3), key.part(2), key.part(4), key.part(5));
        }
        return model;
    }

    private Pi.Configuration read() {
        Channel.Key channel =
                linkedChannel("senderChannel").orElse(Channel.Key.ofId(body.senderConnectivity.channelObjectId));
        model.inbound =
                new Pi.Inbound(body.senderConnectivity.processing(channel), Set.copyOf(body.senderConnectivity.users));
        body.namespaceMapping.definition.forEach(
                definition -> model.prefixes.put(definition.prefix.strip(), definition.uri.strip()));
        for (ObjectXml.ReceiverConfiguration receiver : body.receiverConfiguration) {
            recipients.put(receiver.receiverId.strip(), receiver.receiver.toModel());
            interfaces(receiver);
        }
        links.stream()
                .filter(link -> link.role.equals("receiverChannel"))
                .map(link -> link.lnk.key)
                .forEach(key -> model.outbound.add(new Pi.Outbound(
                        new Address(Party.named(key.part(0)), key.part(1)),
                        InterfaceName.NONE,
                        new Pi.Processing(key.ofChannel(), false, List.of()),
                        Map.of(),
                        Map.of())));
        ObjectXml.Otherwise otherwise = body.noReceiverBehaviour;
        model.otherwise = switch (otherwise.ifNoReceiverFound.strip()) {
            case "0" -> Pi.Otherwise.ERROR;
            case "1" -> Pi.Otherwise.IGNORE;
            case "2" -> Pi.Otherwise.DEFAULT;
            default -> Pi.Otherwise.UNKNOWN;
        };
        model.defaultReceiver = otherwise.receiver != null
                ? otherwise.receiver.toModel()
                : recipients.get(otherwise.defaultReceiverId.strip());
        if (body.receiverAssignmentList == null) {
            unassigned();
        } else {
            assigned(body.receiverAssignmentList);
        }
        return model;
    }

    // Version 100 had one receiver and no rules. A full cache dump lists receivers, but not when they apply.
    private void unassigned() {
        boolean single = body.version.strip().equals("100") && body.receiverConfiguration.size() == 1;
        if (!single) {
            model.lines.add(
                    new Pi.Unreadable("", "the export lists its receivers, but not the rules that choose them"));
        }
        body.receiverConfiguration.forEach(listed -> model.lines.add(new Pi.Receivers(
                "", when(listed.receiver.receiverConditionId, body.conditions), List.of(listed.receiver.toModel()))));
    }

    private void assigned(ObjectXml.Assignments list) {
        model.receiverRules = list.receiverAssignment.size();
        for (ObjectXml.Assignment assignment : list.receiverAssignment) {
            String operation = assignment.operation.strip();
            List<Pi.Recipient> named = assignment.receiverId.stream()
                    .map(id -> recipients.get(id.strip()))
                    .filter(Objects::nonNull)
                    .toList();
            model.lines.add(new Pi.Receivers(operation, when(assignment.receiverConditionId, body.conditions), named));
            if (named.size() < assignment.receiverId.size()) {
                model.lines.add(
                        new Pi.Unreadable(operation, "a rule refers to a receiver that the export does not hold"));
            }
            ApiXml.unreadable(operation, assignment.other).ifPresent(model.lines::add);
        }
        String mode = list.mode.strip();
        if (mode.equals("extended")) {
            model.lines.add(new Pi.Extended("", Pi.Mapping.UNNAMED));
        } else if (!mode.isEmpty() && !mode.equals("standard")) {
            model.lines.add(new Pi.Unreadable("", "its receiver rules have the unknown mode '" + mode + "'"));
        }
    }

    private void interfaces(ObjectXml.ReceiverConfiguration configuration) {
        Pi.Recipient recipient = configuration.receiver.toModel();
        String party = recipient.party().isConstant() ? recipient.party().text() : "*";
        String service = recipient.service().isConstant() ? recipient.service().text() : "*";
        List<Pi.InterfaceRule> rules = new ArrayList<>();
        for (ObjectXml.InterfaceLine line : configuration.interfaceDetermination) {
            List<InterfaceName> names = new ArrayList<>();
            for (ObjectXml.Interface each : line.interfaces.isEmpty() ? List.of(line) : line.interfaces) {
                InterfaceName name = each.interfaceName.isBlank()
                        ? linked("IIF" + line.counter.strip())
                        : new InterfaceName(each.interfaceName, each.interfaceNamespace);
                if (!name.isEmpty()) {
                    names.add(name);
                }
                outbound(new Address(Party.named(party), service), name, each.receiverConnectivityId.strip());
            }
            String operation = (line.operation.isBlank() ? line.fromOperation : line.operation).strip();
            if (!line.fromXmlRoot.isBlank()) {
                model.roots.put(operation, new InterfaceName(line.fromXmlRoot, line.fromXmlRootNamespace));
            }
            Pi.When when = line.condition.all.isEmpty()
                    ? when(line.interfaceConditionId, body.conditions)
                    : line.condition.all.get(0).toModel();
            rules.add(new Pi.InterfaceRule(operation, when, mapping(line), names));
        }
        model.addInterfaces(party, service, configuration.qualityOfService.strip(), rules);
    }

    private Pi.@Nullable Mapping mapping(ObjectXml.InterfaceLine line) {
        InterfaceName name = line.intfMappingName.isBlank()
                ? linked("MAP" + line.counter.strip())
                : new InterfaceName(line.intfMappingName, line.intfMappingNamespace);
        String required = line.mappingRequired.strip();
        if (name.isEmpty() && required.matches("0?")) {
            return null;
        }
        Map<String, String> constants = new TreeMap<>();
        Map<String, Channel.Key> channels = new TreeMap<>();
        Set<String> others = new TreeSet<>();
        for (ObjectXml.Properties list : List.of(line.properties, line.binding.properties)) {
            for (ObjectXml.Property property : list.property) {
                Matcher bound = BOUND_CONSTANT.matcher(property.value);
                if (property.type.startsWith("xsd:")) {
                    constants.put(property.name, property.value);
                } else if (property.type.equals("EXPR") && bound.matches()) {
                    constants.put(property.name, bound.group(1));
                } else if (property.type.equals("XILINKCHAN")) {
                    channels.put(
                            property.name,
                            linkedChannel(property.value.strip()).orElse(Channel.Key.ofId(property.name)));
                } else {
                    others.add(property.name);
                }
            }
        }
        return new Pi.Mapping(name, constants, channels, others, required.equals("3") || line.interfaces.size() > 1);
    }

    private void outbound(Address receiver, InterfaceName name, String id) {
        for (ObjectXml.Connectivity connectivity : body.receiverConnectivity) {
            if (connectivity.receiverConnectivityId.strip().equals(id)) {
                Map<String, Pi.Value> fields = new HashMap<>();
                for (var mapping = connectivity.headerMapping; mapping != null; mapping = mapping.headerMapping) {
                    mapping.field.forEach(
                            field -> fields.put(field.name.strip(), field.extractor.extractorData.toModel()));
                }
                model.outbound.add(new Pi.Outbound(
                        receiver,
                        name,
                        connectivity.processing(Channel.Key.ofId(connectivity.channelObjectId)),
                        fields,
                        model.prefixes));
            }
        }
    }

    private Optional<Channel.Key> linkedChannel(String role) {
        return links.stream()
                .filter(link -> link.role.equals(role))
                .map(link -> link.lnk.key.ofChannel())
                .findFirst();
    }

    private InterfaceName linked(String role) {
        return links.stream()
                .filter(link -> link.role.equals(role))
                .map(link -> new InterfaceName(link.lnk.key.part(0), link.lnk.key.part(1)))
                .findFirst()
                .orElse(InterfaceName.NONE);
    }

    private static Pi.When when(String id, ObjectXml.ConditionList conditions) {
        return id.strip().matches("|<empty>")
                ? Pi.When.ALWAYS
                : conditions.all.stream()
                        .filter(condition -> condition.conditionid.strip().equals(id.strip()))
                        .map(ObjectXml.When::toModel)
                        .findFirst()
                        .orElse(Pi.When.LOST);
    }
}
