// SPDX-License-Identifier: Apache-2.0
package io.xiheader.header;

/** What a message is. {@link #toString()} gives the spelling on the wire. */
public enum MessageClass {
    APPLICATION_MESSAGE("ApplicationMessage"),
    APPLICATION_RESPONSE("ApplicationResponse"),
    SYSTEM_ACK("SystemAck"),
    APPLICATION_ACK("ApplicationAck"),
    SYSTEM_ERROR("SystemError"),
    APPLICATION_ERROR("ApplicationError");

    private static final MessageClass[] VALUES = values();

    private final String spelling;

    MessageClass(String spelling) {
        this.spelling = spelling;
    }

    /** Reads the spelling on the wire, in any letter case. */
    public static MessageClass parse(String text) {
        return Spelling.keyword("MessageClass", VALUES, text);
    }

    /** Whether a message of this class reports on another message: an acknowledgment or an error. */
    public boolean isAcknowledgment() {
        return this != APPLICATION_MESSAGE && this != APPLICATION_RESPONSE;
    }

    @Override
    public String toString() {
        return spelling;
    }
}
