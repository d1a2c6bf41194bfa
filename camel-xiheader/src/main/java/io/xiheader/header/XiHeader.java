// SPDX-License-Identifier: Apache-2.0
package io.xiheader.header;

import static io.xiheader.header.HeaderField.CONVERSATION_ID;
import static io.xiheader.header.HeaderField.INTERFACE;
import static io.xiheader.header.HeaderField.INTERFACE_NAMESPACE;
import static io.xiheader.header.HeaderField.MESSAGE_CLASS;
import static io.xiheader.header.HeaderField.MESSAGE_ID;
import static io.xiheader.header.HeaderField.ORIGINAL_MESSAGE_ID;
import static io.xiheader.header.HeaderField.PROCESSING_MODE;
import static io.xiheader.header.HeaderField.QUALITY_OF_SERVICE;
import static io.xiheader.header.HeaderField.QUEUE_ID;
import static io.xiheader.header.HeaderField.RECEIVER_INTERFACE;
import static io.xiheader.header.HeaderField.RECEIVER_INTERFACE_NAMESPACE;
import static io.xiheader.header.HeaderField.RECEIVER_PARTY;
import static io.xiheader.header.HeaderField.RECEIVER_PARTY_AGENCY;
import static io.xiheader.header.HeaderField.RECEIVER_PARTY_SCHEME;
import static io.xiheader.header.HeaderField.RECEIVER_SERVICE;
import static io.xiheader.header.HeaderField.REF_TO_MESSAGE_ID;
import static io.xiheader.header.HeaderField.SENDER_PARTY;
import static io.xiheader.header.HeaderField.SENDER_PARTY_AGENCY;
import static io.xiheader.header.HeaderField.SENDER_PARTY_SCHEME;
import static io.xiheader.header.HeaderField.SENDER_SERVICE;
import static io.xiheader.header.HeaderField.TIME_SENT;
import static io.xiheader.header.HeaderField.VERSION_MAJOR;
import static io.xiheader.header.HeaderField.VERSION_MINOR;

import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The header of an XI message. Immutable, and every value in it is valid. Any field may be absent, since
 * acknowledgments and messages from other transports lack many; {@link #completed()} fills in what a message needs.
 */
@SuppressWarnings("EnumOrdinal") // the values are an array by field, never stored in that form
public final class XiHeader {
    public static final XiHeader EMPTY = builder().build();

    private final String[] values;
    private final DynamicConfiguration dynamicConfiguration;
    private final List<Address> severalReceivers;

    private XiHeader(Builder builder) {
        this.values = builder.values.clone();
        this.dynamicConfiguration = builder.dynamicConfiguration;
        this.severalReceivers = builder.severalReceivers;
    }

    public static Builder builder() {
        String[] values = new String[HeaderField.ALL.size()];
        Arrays.fill(values, "");
        return new Builder(values, DynamicConfiguration.EMPTY, List.of());
    }

    public Builder toBuilder() {
        return new Builder(values.clone(), dynamicConfiguration, severalReceivers);
    }

    /** The field as text. An absent one is empty, except that an absent request for an acknowledgment is false. */
    public String get(HeaderField field) {
        String value = values[field.ordinal()];
        return value.isEmpty() && field.isFlag() ? "false" : value;
    }

    /** The field of that {@linkplain HeaderField#byName name} as text. */
    public String get(String name) {
        return get(HeaderField.byName(name)
                .orElseThrow(() -> new InvalidHeaderException("The field", name, "one of " + HeaderField.ALL)));
    }

    /** Whether the message states this field. */
    public boolean has(HeaderField field) {
        return !values[field.ordinal()].isEmpty();
    }

    /** The fields that the message states. */
    public Map<HeaderField, String> fields() {
        Map<HeaderField, String> stated = new EnumMap<>(HeaderField.class);
        HeaderField.ALL.stream().filter(this::has).forEach(field -> stated.put(field, get(field)));
        return Collections.unmodifiableMap(stated);
    }

    /** Every field under the name that a PI mapping knows it by, absent ones too. */
    public Map<String, String> mappingParameters() {
        Map<String, String> parameters = new LinkedHashMap<>();
        HeaderField.ALL.forEach(field -> parameters.put(field.parameter(), get(field)));
        return Collections.unmodifiableMap(parameters);
    }

    /** The stated class, or else an application message. */
    public MessageClass messageClass() {
        return has(MESSAGE_CLASS) ? MessageClass.parse(get(MESSAGE_CLASS)) : MessageClass.APPLICATION_MESSAGE;
    }

    /** The stated mode, or else the one that the quality of service implies. */
    public ProcessingMode processingMode() {
        if (has(PROCESSING_MODE)) {
            return ProcessingMode.parse(get(PROCESSING_MODE));
        }
        return isBestEffort() ? ProcessingMode.SYNCHRONOUS : ProcessingMode.ASYNCHRONOUS;
    }

    /** The stated quality; or else BestEffort for a synchronous message, and ExactlyOnce for any other. */
    public QualityOfService qualityOfService() {
        if (has(QUALITY_OF_SERVICE)) {
            return QualityOfService.parse(get(QUALITY_OF_SERVICE));
        }
        return get(PROCESSING_MODE).equals(ProcessingMode.SYNCHRONOUS.toString())
                ? QualityOfService.BEST_EFFORT
                : QualityOfService.EXACTLY_ONCE;
    }

    /** Whether this is a synchronous call, which is answered and never stored. */
    public boolean isBestEffort() {
        return qualityOfService() == QualityOfService.BEST_EFFORT;
    }

    /**
     * The message's id.
     *
     * @throws IllegalStateException if it has none yet
     */
    public MessageId messageId() {
        return id(MESSAGE_ID).orElseThrow(() -> new IllegalStateException("The message has no id yet"));
    }

    /** The id that the sender knows: on a copy the original's, and otherwise the message's own. */
    public MessageId originalMessageId() {
        return id(ORIGINAL_MESSAGE_ID).orElseGet(this::messageId);
    }

    public Optional<MessageId> refToMessageId() {
        return id(REF_TO_MESSAGE_ID);
    }

    public Optional<String> conversationId() {
        return stated(CONVERSATION_ID);
    }

    public Optional<TimeSent> timeSent() {
        return stated(TIME_SENT).map(TimeSent::new);
    }

    /** The serialization context, which only an ExactlyOnceInOrder message has. */
    public Optional<String> queueId() {
        return qualityOfService() == QualityOfService.EXACTLY_ONCE_IN_ORDER ? stated(QUEUE_ID) : Optional.empty();
    }

    public Address sender() {
        return new Address(
                new Party(get(SENDER_PARTY), get(SENDER_PARTY_AGENCY), get(SENDER_PARTY_SCHEME)), get(SENDER_SERVICE));
    }

    /** The receiver fields. They are empty if the message names no receiver, or several. */
    public Address receiver() {
        return new Address(
                new Party(get(RECEIVER_PARTY), get(RECEIVER_PARTY_AGENCY), get(RECEIVER_PARTY_SCHEME)),
                get(RECEIVER_SERVICE));
    }

    /** The receivers named in the message. */
    public List<Address> receivers() {
        return has(RECEIVER_SERVICE) || has(RECEIVER_PARTY) ? List.of(receiver()) : severalReceivers;
    }

    /** The sender's interface, on every copy too. */
    public InterfaceName senderInterface() {
        return new InterfaceName(get(INTERFACE), get(INTERFACE_NAMESPACE));
    }

    /** The interface that the receiver is sent: its own where a rule names one, and otherwise the sender's. */
    public InterfaceName receiverInterface() {
        return has(RECEIVER_INTERFACE)
                ? new InterfaceName(get(RECEIVER_INTERFACE), get(RECEIVER_INTERFACE_NAMESPACE))
                : senderInterface();
    }

    /** Whether the sender asks for this acknowledgment. Only an asynchronous application message can. */
    public boolean requests(AckKind kind) {
        return get(kind.flag()).equals("true") && messageClass() == MessageClass.APPLICATION_MESSAGE && !isBestEffort();
    }

    public DynamicConfiguration dynamicConfiguration() {
        return dynamicConfiguration;
    }

    /**
     * This header with an id, a time, a class, a version, a mode and a quality of service where it has none.
     *
     * @throws InvalidHeaderException if it is ExactlyOnceInOrder without a queue id
     */
    public XiHeader completed() {
        if (qualityOfService() == QualityOfService.EXACTLY_ONCE_IN_ORDER && !has(QUEUE_ID)) {
            throw new InvalidHeaderException(QUEUE_ID.parameter(), "", "a queue id on an ExactlyOnceInOrder message");
        }
        Builder builder = toBuilder()
                .messageClass(messageClass())
                .processingMode(processingMode())
                .qualityOfService(qualityOfService());
        if (!has(VERSION_MAJOR)) {
            builder.set(VERSION_MAJOR, "3");
        }
        if (!has(VERSION_MINOR)) {
            builder.set(VERSION_MINOR, "0");
        }
        if (!has(MESSAGE_ID)) {
            builder.messageId(MessageId.random());
        }
        if (!has(TIME_SENT)) {
            builder.timeSent(TimeSent.of(Instant.now()));
        }
        return builder.build();
    }

    /** The header of the response to this call: a new id, a reference to this one, sender and receiver swapped. */
    public XiHeader response() {
        return builder()
                .messageClass(MessageClass.APPLICATION_RESPONSE)
                .qualityOfService(QualityOfService.BEST_EFFORT)
                .set(VERSION_MAJOR, get(VERSION_MAJOR))
                .set(VERSION_MINOR, get(VERSION_MINOR))
                .refToMessageId(originalMessageId())
                .conversationId(get(CONVERSATION_ID))
                .sender(receiver())
                .receiver(sender())
                .senderInterface(senderInterface())
                .build()
                .completed();
    }

    private Optional<String> stated(HeaderField field) {
        return has(field) ? Optional.of(get(field)) : Optional.empty();
    }

    private Optional<MessageId> id(HeaderField field) {
        return stated(field).map(MessageId::parse);
    }

    private List<Object> comparableValues() {
        return HeaderField.ALL.stream()
                .<Object>map(field -> field.isId() ? id(field) : values[field.ordinal()])
                .toList();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof XiHeader that
                && comparableValues().equals(that.comparableValues())
                && dynamicConfiguration.equals(that.dynamicConfiguration)
                && receivers().equals(that.receivers());
    }

    @Override
    public int hashCode() {
        return Objects.hash(comparableValues(), dynamicConfiguration, receivers());
    }

    @Override
    public String toString() {
        return "XiHeader" + fields();
    }

    /** Collects the fields of a header. Each setter throws {@link InvalidHeaderException} on a bad value. */
    public static final class Builder {
        private final String[] values;
        private DynamicConfiguration dynamicConfiguration;
        private List<Address> severalReceivers;

        private Builder(String[] values, DynamicConfiguration dynamicConfiguration, List<Address> severalReceivers) {
            this.values = values;
            this.dynamicConfiguration = dynamicConfiguration;
            this.severalReceivers = severalReceivers;
        }

        /** Sets any field from its text. Null or a blank text removes it. */
        public Builder set(HeaderField field, @Nullable String value) {
            values[field.ordinal()] = value == null ? "" : field.canonical(value);
            return this;
        }

        public Builder messageClass(MessageClass messageClass) {
            return set(MESSAGE_CLASS, messageClass.toString());
        }

        public Builder processingMode(ProcessingMode mode) {
            return set(PROCESSING_MODE, mode.toString());
        }

        public Builder qualityOfService(QualityOfService quality) {
            return set(QUALITY_OF_SERVICE, quality.toString());
        }

        public Builder queueId(String queueId) {
            return set(QUEUE_ID, queueId);
        }

        public Builder messageId(MessageId id) {
            return set(MESSAGE_ID, id.toString());
        }

        public Builder originalMessageId(MessageId id) {
            return set(ORIGINAL_MESSAGE_ID, id.toString());
        }

        public Builder refToMessageId(MessageId id) {
            return set(REF_TO_MESSAGE_ID, id.toString());
        }

        public Builder conversationId(String conversationId) {
            return set(CONVERSATION_ID, conversationId);
        }

        public Builder timeSent(TimeSent time) {
            return set(TIME_SENT, time.text());
        }

        public Builder sender(Address sender) {
            return set(SENDER_PARTY, sender.party().name())
                    .set(SENDER_PARTY_AGENCY, sender.party().agency())
                    .set(SENDER_PARTY_SCHEME, sender.party().scheme())
                    .set(SENDER_SERVICE, sender.service());
        }

        /** Names exactly this receiver. */
        public Builder receiver(Address receiver) {
            severalReceivers = List.of();
            return set(RECEIVER_PARTY, receiver.party().name())
                    .set(RECEIVER_PARTY_AGENCY, receiver.party().agency())
                    .set(RECEIVER_PARTY_SCHEME, receiver.party().scheme())
                    .set(RECEIVER_SERVICE, receiver.service());
        }

        /** Names this set of receivers. A single one goes into the receiver fields; several leave those empty. */
        public Builder receivers(Collection<Address> receivers) {
            List<Address> distinct =
                    receivers.stream().filter(r -> !r.isEmpty()).distinct().toList();
            distinct.forEach(this::receiver); // checks each one
            if (distinct.size() != 1) {
                receiver(Address.NONE);
                severalReceivers = distinct;
            }
            return this;
        }

        public Builder senderInterface(InterfaceName name) {
            return set(INTERFACE, name.name()).set(INTERFACE_NAMESPACE, name.namespace());
        }

        public Builder receiverInterface(InterfaceName name) {
            return set(RECEIVER_INTERFACE, name.name()).set(RECEIVER_INTERFACE_NAMESPACE, name.namespace());
        }

        public Builder request(AckKind kind, boolean requested) {
            return set(kind.flag(), Boolean.toString(requested));
        }

        public Builder dynamicConfiguration(DynamicConfiguration dynamicConfiguration) {
            this.dynamicConfiguration = dynamicConfiguration;
            return this;
        }

        public XiHeader build() {
            return new XiHeader(this);
        }
    }
}
