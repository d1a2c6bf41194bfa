// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.jms;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.attributes.AdapterAttributes;
import io.xiheader.internal.steps.form.JmsHeaders;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.ReceiverOption;
import org.apache.camel.Message;

/** Applies the attributes of PI's JMS adapter that a receiver obeys. Needs no JMS class. */
public final class JmsAttributes {
    private JmsAttributes() {}

    /** Sets the headers that the JMS form goes by. An attribute that the message lacks changes nothing. */
    public static void apply(Message message, Receiver receiver) {
        if (receiver.option(ReceiverOption.ATTRIBUTES).isEmpty()) {
            return;
        }
        XiHeader header = XiHeaders.of(message);
        AdapterAttributes.obeyed(receiver, header, AdapterAttributes.TYPE)
                .ifPresent(type -> message.setHeader("JMSType", type));
        // A call's reply is matched by a correlation id of its own.
        AdapterAttributes.obeyed(receiver, header, AdapterAttributes.CORRELATION_ID)
                .filter(any -> !header.isBestEffort())
                .ifPresent(id -> JmsHeaders.correlate(message, header, id));
        AdapterAttributes.obeyed(receiver, header, AdapterAttributes.PRIORITY).ifPresent(number -> {
            message.setHeader(XiHeaderConstants.JMS_PRIORITY, number);
            message.removeHeader(XiHeaderConstants.PRIORITY);
        });
        AdapterAttributes.obeyed(receiver, header, AdapterAttributes.EXPIRATION)
                .filter(time -> !time.equals("0"))
                .ifPresent(time -> message.setHeader(XiHeaderConstants.EXPIRES_AT, time));
    }
}
