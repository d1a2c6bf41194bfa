// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.arrival;

import static io.xiheader.component.XiHeaderConstants.LOGIN;
import static io.xiheader.component.XiHeaderConstants.NAMED_EXCEPTION_QUEUE;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.Address;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.text.Printable;
import java.util.Map;
import org.apache.camel.Message;
import org.apache.camel.Processor;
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

    /** The reader, which fails if it finds a sender inside a posted message for whom the login may not speak. */
    public static Processor checkingSender(XiEngine engine, Processor reader) {
        return exchange -> {
            Object login = exchange.getMessage().getHeader(LOGIN);
            Address before =
                    login == null ? null : XiHeaders.of(exchange.getMessage()).sender();
            reader.process(exchange);
            Address after =
                    login == null ? null : XiHeaders.of(exchange.getMessage()).sender();
            if (after != null && !after.equals(before) && !engine.rules().maySpeakFor(String.valueOf(login), after)) {
                throw new XiException(
                        XiException.Prospect.PERMANENT,
                        "The login may not send messages as " + Printable.shown(after.toString())
                                + ", whom the payload's own header names");
            }
            if (login != null && !engine.rules().admits(login.toString(), XiHeaders.of(exchange.getMessage()))) {
                throw new XiException(
                        XiException.Prospect.PERMANENT,
                        "The login may not send the interface that the payload's own header names");
            }
        };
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
