// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.api;

/** The keys of the runtime constants. */
public interface StreamTransformationConstants {
    String MESSAGE_CLASS = "MessageClass";
    String VERSION_MAJOR = "VersionMajor";
    String VERSION_MINOR = "VersionMinor";
    String PROCESSING_MODE = "ProcessingMode";
    String MESSAGE_ID = "MessageId";
    String REF_TO_MESSAGE_ID = "RefToMessageId";
    String CONVERSATION_ID = "ConversationId";
    String TIME_SENT = "TimeSent";
    String INTERFACE = "Interface";
    String INTERFACE_NAMESPACE = "InterfaceNamespace";
    String SENDER_PARTY = "SenderParty";
    String SENDER_PARTY_AGENCY = "SenderPartyAgency";
    String SENDER_PARTY_SCHEME = "SenderPartyScheme";
    String SENDER_SERVICE = "SenderService";
    String SENDER_NAME = "SenderName";
    String SENDER_NAMESPACE = "SenderNamespace";
    String SENDER_SYSTEM = "SenderSystem";
    String RECEIVER_NAME = "ReceiverName";
    String RECEIVER_NAMESPACE = "ReceiverNamespace";
    String RECEIVER_PARTY = "ReceiverParty";
    String RECEIVER_PARTY_AGENCY = "ReceiverPartyAgency";
    String RECEIVER_PARTY_SCHEME = "ReceiverPartyScheme";
    String RECEIVER_SERVICE = "ReceiverService";
    String RECEIVER_SYSTEM = "ReceiverSystem";
    String MAPPING_TRACE = "MappingTrace";
    String DYNAMIC_CONFIGURATION = "DynamicConfiguration";
}
