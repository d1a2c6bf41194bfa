// SPDX-License-Identifier: Apache-2.0
package io.xiheader.header;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The fields of the XI message header, each with its name in every place where it appears. */
public enum HeaderField {
    MESSAGE_CLASS("MessageClass", text -> MessageClass.parse(text).toString()),
    VERSION_MAJOR("VersionMajor", Spelling::version),
    VERSION_MINOR("VersionMinor", Spelling::version),
    PROCESSING_MODE("ProcessingMode", text -> ProcessingMode.parse(text).toString()),
    MESSAGE_ID("MessageId", MessageId::check),
    REF_TO_MESSAGE_ID("RefToMessageId", MessageId::check),
    CONVERSATION_ID("ConversationId"),
    TIME_SENT("TimeSent", TimeSent::check),
    INTERFACE("Interface"),
    INTERFACE_NAMESPACE("InterfaceNamespace"),
    SENDER_PARTY("SenderParty"),
    SENDER_PARTY_AGENCY("SenderPartyAgency"),
    SENDER_PARTY_SCHEME("SenderPartyScheme"),
    SENDER_SERVICE("SenderService"),
    RECEIVER_PARTY("ReceiverParty"),
    RECEIVER_PARTY_AGENCY("ReceiverPartyAgency"),
    RECEIVER_PARTY_SCHEME("ReceiverPartyScheme"),
    RECEIVER_SERVICE("ReceiverService"),
    QUALITY_OF_SERVICE("QualityOfService", text -> QualityOfService.parse(text).toString()),
    QUEUE_ID("QueueId"),
    SYSTEM_ACK_REQUESTED("SystemAckRequested", Spelling::flag),
    SYSTEM_ERROR_ACK_REQUESTED("SystemErrorAckRequested", Spelling::flag),
    APPLICATION_ACK_REQUESTED("ApplicationAckRequested", Spelling::flag),
    APPLICATION_ERROR_ACK_REQUESTED("ApplicationErrorAckRequested", Spelling::flag),

    /** On a copy, the interface that its receiver is sent. {@link #INTERFACE} stays the sender's. */
    RECEIVER_INTERFACE("ReceiverInterface"),
    RECEIVER_INTERFACE_NAMESPACE("ReceiverInterfaceNamespace"),
    /** On a copy, the id that the sender knows. */
    ORIGINAL_MESSAGE_ID("OriginalMessageId", MessageId::check);

    /** All fields, in the order of their declaration. */
    public static final List<HeaderField> ALL = List.of(values());

    private static final Map<String, HeaderField> BY_NAME = indexNames();

    private final String parameter;
    private final String camelHeader;

    @SuppressWarnings("ImmutableEnumChecker") // a stateless function
    private final UnaryOperator<String> canonical;

    HeaderField(String parameter) {
        this(parameter, Spelling::text);
    }

    HeaderField(String parameter, UnaryOperator<String> canonical) {
        this.parameter = parameter;
        this.camelHeader = ("CamelXi" + parameter).intern();
        this.canonical = canonical;
    }

    /** Finds a field by its constant, mapping parameter or exchange header, in any letter case. */
    public static Optional<HeaderField> byName(String name) {
        return Optional.ofNullable(BY_NAME.get(name.strip().toLowerCase(Locale.ROOT)));
    }

    /** The name in mappings and routing conditions, such as {@code SenderService}. */
    public String parameter() {
        return parameter;
    }

    /** The exchange header, such as {@code CamelXiSenderService}. */
    public String camelHeader() {
        return camelHeader;
    }

    /** The JMS property, such as {@code XiSenderService}. */
    public String jmsProperty() {
        return "Xi" + parameter;
    }

    /** Whether the field holds a message id, which is compared without regard to letter case and dashes. */
    public boolean isId() {
        return this == MESSAGE_ID || this == REF_TO_MESSAGE_ID || this == ORIGINAL_MESSAGE_ID;
    }

    /** Whether the field is one of the four requests for an acknowledgment. */
    public boolean isFlag() {
        return compareTo(SYSTEM_ACK_REQUESTED) >= 0 && compareTo(APPLICATION_ERROR_ACK_REQUESTED) <= 0;
    }

    /**
     * The value as a header holds it: no blanks around it, {@code 003} as {@code 3}, keywords in their own letter case.
     *
     * @throws InvalidHeaderException if this field cannot hold the value
     */
    public String canonical(String value) {
        String stripped = value.strip();
        try {
            return stripped.isEmpty() ? "" : canonical.apply(stripped);
        } catch (InvalidHeaderException e) {
            throw e.in(parameter);
        }
    }

    private static Map<String, HeaderField> indexNames() {
        Map<String, HeaderField> names = new HashMap<>();
        for (HeaderField field : values()) {
            for (String name : List.of(field.name(), field.parameter, field.camelHeader)) {
                names.put(name.toLowerCase(Locale.ROOT), field);
            }
        }
        names.put("application_error_ack_requestd", APPLICATION_ERROR_ACK_REQUESTED); // SAP's spelling
        return Map.copyOf(names);
    }
}
