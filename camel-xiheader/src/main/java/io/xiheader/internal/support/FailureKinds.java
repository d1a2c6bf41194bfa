// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.support;

import io.xiheader.component.delivery.DeliveryException;
import io.xiheader.component.exchange.XiException;
import io.xiheader.component.http.XiFaultException;
import io.xiheader.component.http.XiTransportException;
import io.xiheader.format.xi.XiFormatException;
import io.xiheader.internal.text.Causes;
import io.xiheader.internal.text.StoredErrors;
import io.xiheader.routing.RoutingException;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Says what kind of failure a message had, such as {@code delivery to ERP: HTTP 500}. That follows from the exceptions' types
 * and never from their texts, so it holds no payload, whoever has thrown them.
 */
public final class FailureKinds {
    private static final Logger FULL_TEXTS = LoggerFactory.getLogger("io.xiheader.errors");

    private FailureKinds() {}

    /** The whole text and the kind. */
    public static String forStore(Throwable failure) {
        return StoredErrors.of(ErrorTexts.of(failure), of(failure));
    }

    /** The kind, for the caller's line. The whole text gets a line of its own, which is off by default. */
    public static String forLog(Throwable failure) {
        FULL_TEXTS.debug("The cause in full", failure);
        return of(failure);
    }

    private static String of(Throwable failure) {
        return Causes.of(failure)
                .map(FailureKinds::name)
                .filter(name -> !name.isEmpty())
                .distinct()
                .collect(Collectors.joining(": "));
    }

    private static String name(Throwable failure) {
        if (failure instanceof NamedFailure named) {
            return named.kind;
        } else if (failure instanceof DeliveryException delivery) {
            return "delivery to " + delivery.receivers().get(0);
        } else if (failure instanceof RoutingException routing) {
            return routing.kind().name();
        } else if (failure instanceof XiFormatException format) {
            return format.kind().name();
        } else if (failure instanceof XiFaultException fault) {
            return "receiver's fault with HTTP " + fault.status();
        } else if (failure instanceof XiTransportException transport) {
            return transport.status() == 0 ? "no answer" : "HTTP " + transport.status();
        } else if (failure instanceof XiException && failure.getCause() != null) {
            return ""; // a wrapper
        }
        // All our checks throw the same type, so the class that has thrown it says more.
        StackTraceElement[] stack = failure.getStackTrace();
        String type = failure.getClass() == XiException.class && stack.length > 0
                ? stack[0].getClassName()
                : failure.getClass().getName();
        return type.substring(type.lastIndexOf('.') + 1);
    }
}
