// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http;

/** The HTTP header that holds a message's id outside the XI protocol. It has the name of the JMS property. */
public final class MessageIdHeader {
    public static final String NAME = "XiMessageId";

    private MessageIdHeader() {}
}
