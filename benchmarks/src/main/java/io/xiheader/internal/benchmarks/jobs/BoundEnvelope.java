// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks.jobs;

import io.xiheader.header.HeaderField;
import jakarta.xml.bind.annotation.XmlAttribute;
import jakarta.xml.bind.annotation.XmlElement;
import jakarta.xml.bind.annotation.XmlRootElement;
import jakarta.xml.bind.annotation.XmlValue;
import org.apache.camel.Message;

/** The envelope as a Camel user would bind it with JAXB: the header fields, and nothing else. */
@XmlRootElement(name = "Envelope", namespace = BoundEnvelope.SOAP)
@SuppressWarnings("NullAway.Init") // JAXB sets the fields
public final class BoundEnvelope {
    static final String SOAP = "http://schemas.xmlsoap.org/soap/envelope/";
    static final String XI = "http://sap.com/xi/XI/Message/30";

    @XmlElement(name = "Header", namespace = SOAP)
    Header header;

    public void putOn(Message message) {
        MainBlock main = header.main;
        set(message, HeaderField.VERSION_MAJOR, main.versionMajor);
        set(message, HeaderField.VERSION_MINOR, main.versionMinor);
        set(message, HeaderField.MESSAGE_CLASS, main.messageClass);
        set(message, HeaderField.PROCESSING_MODE, main.processingMode);
        set(message, HeaderField.MESSAGE_ID, main.messageId);
        set(message, HeaderField.REF_TO_MESSAGE_ID, main.refToMessageId);
        set(message, HeaderField.CONVERSATION_ID, main.conversationId);
        set(message, HeaderField.TIME_SENT, main.timeSent);
        if (main.sender.party != null) {
            set(message, HeaderField.SENDER_PARTY, main.sender.party.text);
            set(message, HeaderField.SENDER_PARTY_AGENCY, main.sender.party.agency);
            set(message, HeaderField.SENDER_PARTY_SCHEME, main.sender.party.scheme);
        }
        set(message, HeaderField.SENDER_SERVICE, main.sender.service);
        if (main.receiver != null) {
            set(message, HeaderField.RECEIVER_PARTY, main.receiver.party.text);
            set(message, HeaderField.RECEIVER_PARTY_AGENCY, main.receiver.party.agency);
            set(message, HeaderField.RECEIVER_PARTY_SCHEME, main.receiver.party.scheme);
            set(message, HeaderField.RECEIVER_SERVICE, main.receiver.service);
        }
        set(message, HeaderField.INTERFACE, main.senderInterface.text);
        set(message, HeaderField.INTERFACE_NAMESPACE, main.senderInterface.namespace);
        ReliableMessaging reliable = header.reliable;
        set(message, HeaderField.QUALITY_OF_SERVICE, reliable.qualityOfService);
        set(message, HeaderField.QUEUE_ID, reliable.queueId);
        set(message, HeaderField.SYSTEM_ACK_REQUESTED, reliable.systemAck);
        set(message, HeaderField.SYSTEM_ERROR_ACK_REQUESTED, reliable.systemErrorAck);
        set(message, HeaderField.APPLICATION_ACK_REQUESTED, reliable.applicationAck);
        set(message, HeaderField.APPLICATION_ERROR_ACK_REQUESTED, reliable.applicationErrorAck);
    }

    private static void set(Message message, HeaderField field, String value) {
        if (value != null) {
            message.setHeader(field.camelHeader(), value);
        }
    }

    static final class Header {
        @XmlElement(name = "Main", namespace = XI)
        MainBlock main;

        @XmlElement(name = "ReliableMessaging", namespace = XI)
        ReliableMessaging reliable;
    }

    static final class MainBlock {
        @XmlAttribute
        String versionMajor;

        @XmlAttribute
        String versionMinor;

        @XmlElement(name = "MessageClass", namespace = XI)
        String messageClass;

        @XmlElement(name = "ProcessingMode", namespace = XI)
        String processingMode;

        @XmlElement(name = "MessageId", namespace = XI)
        String messageId;

        @XmlElement(name = "RefToMessageId", namespace = XI)
        String refToMessageId;

        @XmlElement(name = "ConversationId", namespace = XI)
        String conversationId;

        @XmlElement(name = "TimeSent", namespace = XI)
        String timeSent;

        @XmlElement(name = "Sender", namespace = XI)
        Address sender;

        @XmlElement(name = "Receiver", namespace = XI)
        Address receiver;

        @XmlElement(name = "Interface", namespace = XI)
        Name senderInterface;
    }

    static final class Address {
        @XmlElement(name = "Party", namespace = XI)
        Name party;

        @XmlElement(name = "Service", namespace = XI)
        String service;
    }

    static final class Name {
        @XmlValue
        String text;

        @XmlAttribute
        String agency;

        @XmlAttribute
        String scheme;

        @XmlAttribute
        String namespace;
    }

    static final class ReliableMessaging {
        @XmlElement(name = "QualityOfService", namespace = XI)
        String qualityOfService;

        @XmlElement(name = "QueueId", namespace = XI)
        String queueId;

        @XmlAttribute(name = "SystemAckRequested")
        String systemAck;

        @XmlAttribute(name = "SystemErrorAckRequested")
        String systemErrorAck;

        @XmlAttribute(name = "ApplicationAckRequested")
        String applicationAck;

        @XmlAttribute(name = "ApplicationErrorAckRequested")
        String applicationErrorAck;
    }
}
