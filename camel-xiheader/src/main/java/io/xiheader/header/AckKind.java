// SPDX-License-Identifier: Apache-2.0
package io.xiheader.header;

/** The four acknowledgments that an asynchronous sender can ask for. */
public enum AckKind {
    /** The message reached its final receiver. */
    SYSTEM(HeaderField.SYSTEM_ACK_REQUESTED, MessageClass.SYSTEM_ACK),
    /** The message failed on the way. */
    SYSTEM_ERROR(HeaderField.SYSTEM_ERROR_ACK_REQUESTED, MessageClass.SYSTEM_ERROR),
    /** The receiving application processed the message. */
    APPLICATION(HeaderField.APPLICATION_ACK_REQUESTED, MessageClass.APPLICATION_ACK),
    /** The receiving application rejected the message. */
    APPLICATION_ERROR(HeaderField.APPLICATION_ERROR_ACK_REQUESTED, MessageClass.APPLICATION_ERROR);

    private final HeaderField flag;
    private final MessageClass messageClass;

    AckKind(HeaderField flag, MessageClass messageClass) {
        this.flag = flag;
        this.messageClass = messageClass;
    }

    /** The field that asks for this acknowledgment. */
    public HeaderField flag() {
        return flag;
    }

    /** Whether only the receiving application can give it. */
    public boolean isApplication() {
        return this == APPLICATION || this == APPLICATION_ERROR;
    }

    /** Whether it reports a failure. */
    public boolean isError() {
        return this == SYSTEM_ERROR || this == APPLICATION_ERROR;
    }

    /** The class of the message that gives it. */
    public MessageClass messageClass() {
        return messageClass;
    }
}
