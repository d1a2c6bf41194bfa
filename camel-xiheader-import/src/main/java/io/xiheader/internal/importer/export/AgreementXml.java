// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.export;

import io.xiheader.header.Address;
import io.xiheader.header.Party;
import io.xiheader.internal.importer.directory.Directory;
import io.xiheader.internal.importer.directory.Pi;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The JAXB binding of a classic agreement, and of an integrated configuration's inbound and outbound processing. */
final class AgreementXml {
    ApiXml.@Nullable Id senderAgreementID;
    ApiXml.@Nullable Id receiverAgreementID;
    String forIntegratedConfiguration = "";
    ApiXml.Recipient receiver = new ApiXml.Recipient();
    ApiXml.Name receiverInterface = new ApiXml.Name();
    ChannelXml.Reference communicationChannel = new ChannelXml.Reference();
    String schemaValidation = "";
    String schemaValidationIndicator = "";
    String virusScan = "";
    List<Switch> adapterSpecificAttribute = new ArrayList<>();
    List<String> assignedUser = new ArrayList<>();
    HeaderMapping headerMapping = new HeaderMapping();
    List<ApiXml.Prefix> prefixNamespaceMapping = new ArrayList<>();

    static final class HeaderMapping {
        ApiXml.Recipient sender = new ApiXml.Recipient();
        ApiXml.Recipient receiver = new ApiXml.Recipient();
    }

    /** The other attributes are about message security, which counts only if the channel switches it on. */
    static final class Switch {
        String name = "";
        String value = "";

        boolean propagatesPrincipal() {
            return name.strip().equals("propagatePrincipal") && value.strip().equals("1");
        }
    }

    void addTo(Directory directory) {
        if (forIntegratedConfiguration.strip().equals("true")) {
            return; // it repeats a part of that configuration
        }
        if (senderAgreementID != null) {
            directory.senderAgreements.add(senderAgreementID.toModel(), toInbound());
        } else if (receiverAgreementID != null) {
            receiver.partyID = receiverAgreementID.receiverPartyID;
            receiver.componentID = receiverAgreementID.receiverComponentID;
            directory.receiverAgreements.add(
                    receiverAgreementID.toModel(), toOutbound(ApiXml.prefixes(prefixNamespaceMapping)));
        }
    }

    Pi.Inbound toInbound() {
        return new Pi.Inbound(processing(), Set.copyOf(assignedUser));
    }

    Pi.Outbound toOutbound(Map<String, String> prefixes) {
        Map<String, Pi.Value> fields = new HashMap<>();
        Map.of("Sender", headerMapping.sender.toModel(), "Receiver", headerMapping.receiver.toModel())
                .forEach((side, names) -> {
                    fields.put(side + "Party", names.party());
                    fields.put(side + "PartyAgency", names.agency());
                    fields.put(side + "PartyScheme", names.scheme());
                    fields.put(side + "Service", names.service());
                });
        return new Pi.Outbound(
                new Address(Party.named(receiver.partyID), receiver.componentID),
                receiverInterface.toModel(),
                processing(),
                fields,
                prefixes);
    }

    private Pi.Processing processing() {
        return Pi.Processing.of(
                communicationChannel.toModel(),
                !ApiXml.word(schemaValidation + schemaValidationIndicator).matches("|false|0|novalidation"),
                !ApiXml.word(virusScan).matches("|useglobal|no.*"),
                adapterSpecificAttribute.stream().anyMatch(Switch::propagatesPrincipal));
    }
}
