// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.api;

import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The message's header. A field that the message lacks is the empty text. */
public abstract class InputHeader {
    /** The values of {@link StreamTransformationConstants}. */
    public abstract Map<String, Object> getAll();

    public @Nullable Object get(String key) {
        return getAll().get(key);
    }

    public abstract String getContentType();

    public String getMessageClass() {
        return text("MessageClass");
    }

    public String getVersionMajor() {
        return text("VersionMajor");
    }

    public String getVersionMinor() {
        return text("VersionMinor");
    }

    public String getProcessingMode() {
        return text("ProcessingMode");
    }

    public String getMessageId() {
        return text("MessageId");
    }

    public String getRefToMessageId() {
        return text("RefToMessageId");
    }

    public String getConversationId() {
        return text("ConversationId");
    }

    public String getTimeSent() {
        return text("TimeSent");
    }

    public String getInterface() {
        return text("Interface");
    }

    public String getInterfaceNamespace() {
        return text("InterfaceNamespace");
    }

    public String getSenderParty() {
        return text("SenderParty");
    }

    public String getSenderPartyAgency() {
        return text("SenderPartyAgency");
    }

    public String getSenderPartyScheme() {
        return text("SenderPartyScheme");
    }

    public String getSenderService() {
        return text("SenderService");
    }

    public String getReceiverParty() {
        return text("ReceiverParty");
    }

    public String getReceiverPartyAgency() {
        return text("ReceiverPartyAgency");
    }

    public String getReceiverPartyScheme() {
        return text("ReceiverPartyScheme");
    }

    public String getReceiverService() {
        return text("ReceiverService");
    }

    public String getReceiverInterface() {
        return text("ReceiverInterface");
    }

    public String getReceiverInterfaceNamespace() {
        return text("ReceiverInterfaceNamespace");
    }

    public String getSenderInterface() {
        return text("Interface");
    }

    public String getSenderInterfaceNamespace() {
        return text("InterfaceNamespace");
    }

    private String text(String key) {
        return Objects.toString(get(key), "");
    }
}
