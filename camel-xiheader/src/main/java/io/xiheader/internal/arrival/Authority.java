// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.arrival;

import static io.xiheader.component.XiHeaderConstants.LOGIN;
import static io.xiheader.component.XiHeaderConstants.NAMED_EXCEPTION_QUEUE;

import io.xiheader.component.XiHeaderConstants;
import java.util.Map;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/**
 * Notes on a message under whose authority it names receivers. The notes are headers, so that they pass through queues;
 * their names are part of the store's format.
 */
public final class Authority {
    private Authority() {}

    /** Notes the login that posted the message to a server with several. */
    public static void postedBy(Message message, String login) {
        message.setHeader(LOGIN, login);
    }

    /** The login that posted a message, if its server has several. */
    public static @Nullable String login(Map<String, Object> headers) {
        return headers.get(LOGIN) instanceof String login ? login : null;
    }

    /** Sets the exception queue that the message itself names. Naming the one that it has already changes nothing. */
    public static void nameExceptionQueue(Message message, String name) {
        if (!name.equals(message.getHeader(XiHeaderConstants.EXCEPTION_QUEUE))) {
            message.setHeader(XiHeaderConstants.EXCEPTION_QUEUE, name);
            message.setHeader(NAMED_EXCEPTION_QUEUE, name.strip());
        }
    }

    /** Sets the exception queue that the operator has configured. */
    public static void configureExceptionQueue(Message message, String name) {
        message.setHeader(XiHeaderConstants.EXCEPTION_QUEUE, name);
        message.removeHeader(NAMED_EXCEPTION_QUEUE);
    }

    /** Whether the message chose this exception queue, and not the operator or a route. */
    public static boolean isNamedByMessage(String exceptionQueue, Map<String, Object> headers) {
        return exceptionQueue.equals(headers.get(NAMED_EXCEPTION_QUEUE));
    }
}
