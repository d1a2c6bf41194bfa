// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component;

import org.apache.camel.spi.Metadata;

/** The exchange headers of the component. Inside a route they are the one truth about a message. */
public final class XiHeaderConstants {
    @Metadata(
            description =
                    "ApplicationMessage, ApplicationResponse, SystemAck, ApplicationAck, SystemError or ApplicationError.",
            javaType = "String")
    public static final String MESSAGE_CLASS = "CamelXiMessageClass";

    @Metadata(description = "The major version of the protocol: 3.", javaType = "String")
    public static final String VERSION_MAJOR = "CamelXiVersionMajor";

    @Metadata(description = "The minor version of the protocol: 0 or 1.", javaType = "String")
    public static final String VERSION_MINOR = "CamelXiVersionMinor";

    @Metadata(description = "synchronous or asynchronous.", javaType = "String")
    public static final String PROCESSING_MODE = "CamelXiProcessingMode";

    @Metadata(description = "The GUID of the message, as it came.", javaType = "String")
    public static final String MESSAGE_ID = "CamelXiMessageId";

    @Metadata(description = "The id of the message that this one answers.", javaType = "String")
    public static final String REF_TO_MESSAGE_ID = "CamelXiRefToMessageId";

    @Metadata(description = "An id that groups messages, and never orders them.", javaType = "String")
    public static final String CONVERSATION_ID = "CamelXiConversationId";

    @Metadata(description = "When the message was sent; in UTC if it ends in Z.", javaType = "String")
    public static final String TIME_SENT = "CamelXiTimeSent";

    @Metadata(description = "The sender's interface.", javaType = "String")
    public static final String INTERFACE = "CamelXiInterface";

    @Metadata(description = "The namespace of the sender's interface.", javaType = "String")
    public static final String INTERFACE_NAMESPACE = "CamelXiInterfaceNamespace";

    @Metadata(description = "The sending company.", javaType = "String")
    public static final String SENDER_PARTY = "CamelXiSenderParty";

    @Metadata(description = "Who issued the sending company's name.", javaType = "String")
    public static final String SENDER_PARTY_AGENCY = "CamelXiSenderPartyAgency";

    @Metadata(description = "The scheme of the sending company's name.", javaType = "String")
    public static final String SENDER_PARTY_SCHEME = "CamelXiSenderPartyScheme";

    @Metadata(description = "The sending service, such as a business system.", javaType = "String")
    public static final String SENDER_SERVICE = "CamelXiSenderService";

    @Metadata(description = "The receiving company.", javaType = "String")
    public static final String RECEIVER_PARTY = "CamelXiReceiverParty";

    @Metadata(description = "Who issued the receiving company's name.", javaType = "String")
    public static final String RECEIVER_PARTY_AGENCY = "CamelXiReceiverPartyAgency";

    @Metadata(description = "The scheme of the receiving company's name.", javaType = "String")
    public static final String RECEIVER_PARTY_SCHEME = "CamelXiReceiverPartyScheme";

    @Metadata(description = "The receiving service.", javaType = "String")
    public static final String RECEIVER_SERVICE = "CamelXiReceiverService";

    @Metadata(description = "BestEffort, ExactlyOnce or ExactlyOnceInOrder.", javaType = "String")
    public static final String QUALITY_OF_SERVICE = "CamelXiQualityOfService";

    @Metadata(description = "The sequence of an ExactlyOnceInOrder message.", javaType = "String")
    public static final String QUEUE_ID = "CamelXiQueueId";

    @Metadata(description = "true if the sender wants to hear that the message arrived.", javaType = "String")
    public static final String SYSTEM_ACK_REQUESTED = "CamelXiSystemAckRequested";

    @Metadata(description = "true if the sender wants to hear of a failure on the way.", javaType = "String")
    public static final String SYSTEM_ERROR_ACK_REQUESTED = "CamelXiSystemErrorAckRequested";

    @Metadata(description = "true if the sender wants to hear that the message was processed.", javaType = "String")
    public static final String APPLICATION_ACK_REQUESTED = "CamelXiApplicationAckRequested";

    @Metadata(
            description = "true if the sender wants to hear that the application rejected the message.",
            javaType = "String")
    public static final String APPLICATION_ERROR_ACK_REQUESTED = "CamelXiApplicationErrorAckRequested";

    @Metadata(description = "On a copy, the interface that its receiver is sent.", javaType = "String")
    public static final String RECEIVER_INTERFACE = "CamelXiReceiverInterface";

    @Metadata(description = "The namespace of the receiver's interface.", javaType = "String")
    public static final String RECEIVER_INTERFACE_NAMESPACE = "CamelXiReceiverInterfaceNamespace";

    @Metadata(description = "On a copy, the id that the sender knows.", javaType = "String")
    public static final String ORIGINAL_MESSAGE_ID = "CamelXiOriginalMessageId";

    @Metadata(
            description = "The dynamic configuration. A key is the namespace, a caret and the name.",
            javaType = "java.util.Map<String, String>")
    public static final String DYNAMIC_CONFIGURATION = "CamelXiDynamicConfiguration";

    @Metadata(
            description =
                    "The receivers named in the message, where there are several. Also takes text: SERVICE or PARTY/SERVICE, with commas between.",
            javaType = "java.util.List<io.xiheader.header.Address>")
    public static final String MESSAGE_RECEIVERS = "CamelXiMessageReceivers";

    @Metadata(
            description =
                    "The determined receivers, each as SERVICE or PARTY/SERVICE. Also takes text with commas between.",
            javaType = "java.util.List<String>")
    public static final String RECEIVERS = "CamelXiReceivers";

    @Metadata(
            description = "The XML of the header blocks that are passed on unchanged.",
            javaType = "java.util.List<String>")
    public static final String HEADER_BLOCKS = "CamelXiHeaderBlocks";

    @Metadata(
            description = "The engines that the message has passed, oldest first.",
            javaType = "java.util.List<java.util.Map<String, String>>")
    public static final String HOP_LIST = "CamelXiHopList";

    @Metadata(
            description = "The main document's name in the manifest, unless that is MainDocument.",
            javaType = "String")
    public static final String PAYLOAD_NAME = "CamelXiPayloadName";

    @Metadata(description = "The main document's description in the manifest.", javaType = "String")
    public static final String PAYLOAD_DESCRIPTION = "CamelXiPayloadDescription";

    @Metadata(description = "The main document's MIME Content-ID.", javaType = "String")
    public static final String PAYLOAD_CONTENT_ID = "CamelXiPayloadContentId";

    @Metadata(
            description = "The Error block of a fault or acknowledgment, by element name.",
            javaType = "java.util.Map<String, String>")
    public static final String ERROR = "CamelXiError";

    @Metadata(
            description = "The status that an acknowledgment gives: OK, Error or AckRequestNotSupported.",
            javaType = "String")
    public static final String ACK_STATUS = "CamelXiAckStatus";

    @Metadata(
            description = "low, normal or high. Where no rule matches, a value that the route set counts.",
            javaType = "String")
    public static final String PRIORITY = "CamelXiPriority";

    @Metadata(description = "The name of the priority rule that applied.", javaType = "String")
    public static final String PRIORITY_RULE = "CamelXiPriorityRule";

    @Metadata(description = "The message's own priority on the JMS scale, 0 to 9, as it came.", javaType = "Integer")
    public static final String JMS_PRIORITY = "CamelXiJmsPriority";

    @Metadata(
            description = "The message's own priority on the queue adapter's scale, as it came.",
            javaType = "Integer")
    public static final String ADAPTER_PRIORITY = "CamelXiAdapterPriority";

    @Metadata(description = "Milliseconds to wait before the first delivery.", javaType = "Long")
    public static final String DELAY = "CamelXiDelay";

    @Metadata(description = "When the message expires, in milliseconds since 1970; 0 is never.", javaType = "Long")
    public static final String EXPIRES_AT = "CamelXiExpiresAt";

    @Metadata(description = "The receiver that gets the message if it expires.", javaType = "String")
    public static final String EXCEPTION_QUEUE = "CamelXiExceptionQueue";

    @Metadata(
            description = "The values of the queue adapter's header block as they came, by element name.",
            javaType = "java.util.Map<String, String>")
    public static final String ADAPTER = "CamelXiAdapter";

    @Metadata(description = "The number of this delivery attempt from the queue, starting at 1.", javaType = "Integer")
    public static final String ATTEMPT = "CamelXiAttempt";

    @Metadata(
            description = "Set to true to count a message as accepted although a failure was handled on its way.",
            javaType = "Boolean")
    public static final String ACCEPTED = "CamelXiAccepted";

    @Metadata(
            description = "true after the queue or an XI receiver has recognised the message as a repeat.",
            javaType = "Boolean")
    public static final String DUPLICATE = "CamelXiDuplicate";

    @Metadata(
            description =
                    "Set to OK or Error on a message from the queue to raise the application acknowledgment that its sender asked for.",
            javaType = "String")
    public static final String APPLICATION_ACK = "CamelXiApplicationAck";

    @Metadata(description = "The text of the application error that is raised.", javaType = "String")
    public static final String APPLICATION_ACK_TEXT = "CamelXiApplicationAckText";

    @Metadata(
            description = "The message classes of the acknowledgments that will not come, with commas between.",
            javaType = "String")
    public static final String ACK_NOT_SUPPORTED = "CamelXiAckNotSupported";

    @Metadata(
            description =
                    "The login that posted the message, if its server has several. The rules judge the message by it.",
            javaType = "String")
    public static final String LOGIN = "CamelXiLogin";

    @Metadata(
            description =
                    "The exception queue that the message itself has named, which needs the authority of a named receiver.",
            javaType = "String")
    public static final String NAMED_EXCEPTION_QUEUE = "CamelXiNamedExceptionQueue";

    @Metadata(
            description =
                    "A JMS correlation id that cannot be a conversation id, kept so that it is written back as it came.",
            javaType = "java.util.Map<String, Object>")
    public static final String JMS_CORRELATION = "CamelXiJmsCorrelation";

    private XiHeaderConstants() {}
}
