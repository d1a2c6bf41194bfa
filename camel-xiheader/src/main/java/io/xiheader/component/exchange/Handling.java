// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.exchange;

import io.xiheader.component.XiHeaderConstants;
import java.util.Objects;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/**
 * The message as it was when {@code onException}, a dead letter channel or {@code doCatch} began to deal with its
 * failure. Once that has put another body or interface in its place, it is a report on the message, and no longer it.
 */
record Handling(
        @Nullable Object body,
        @Nullable Object interfaceName,
        @Nullable Handling outer) {
    private static final String PROPERTY = "CamelXiHandling";

    static void begin(Exchange exchange) {
        Message message = exchange.getMessage();
        exchange.setProperty(
                PROPERTY,
                new Handling(message.getBody(), message.getHeader(XiHeaderConstants.INTERFACE), of(exchange)));
    }

    static void end(Exchange exchange) {
        Handling handling = of(exchange);
        exchange.setProperty(PROPERTY, handling == null ? null : handling.outer);
    }

    static boolean hasChangedTheMessage(Exchange exchange) {
        Message message = exchange.getMessage();
        for (Handling handling = of(exchange); handling != null; handling = handling.outer) {
            if (!Objects.deepEquals(handling.body, message.getBody())
                    || !Objects.equals(handling.interfaceName, message.getHeader(XiHeaderConstants.INTERFACE))) {
                return true;
            }
        }
        return false;
    }

    private static @Nullable Handling of(Exchange exchange) {
        return exchange.getProperty(PROPERTY) instanceof Handling handling ? handling : null;
    }
}
