// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.jms;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.message.Outlet;
import io.xiheader.internal.message.Responses;
import io.xiheader.internal.steps.form.JmsForm;
import io.xiheader.internal.steps.form.WireForm;
import jakarta.jms.JMSException;
import jakarta.jms.MessageFormatException;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.support.ExchangeHelper;
import org.jspecify.annotations.Nullable;

/** Sends a copy in the JMS form, and reads the reply to a synchronous one. */
record JmsOutlet(
        Endpoint endpoint,
        ProducerTemplate template,
        JmsForm jms,
        @Nullable WireForm bodyForm) implements Outlet {

    /** ActiveMQ Classic's error code. Artemis has no such limit: it splits large messages. */
    private static final String FRAME_TOO_LARGE = "41300";

    static Outlet of(Endpoint endpoint, ProducerTemplate template, JmsForm jms, @Nullable WireForm bodyForm) {
        JmsQosStrategy.install(endpoint);
        return new JmsOutlet(endpoint, template, jms, bodyForm);
    }

    @Override
    public boolean carriesAttachments() {
        return true;
    }

    @Override
    public void send(Exchange copy) throws Exception {
        if (bodyForm != null) {
            bodyForm.write(copy);
        }
        jms.write(copy);
        XiHeader request = XiHeaders.of(copy.getMessage());
        // The template completes the exchange that it sends, which would delete the files of a large message.
        Exchange sent = template.send(endpoint, copy.copy());
        if (sent.getException() != null) {
            throw failure(sent);
        }
        if (copy.getPattern().isOutCapable()) {
            ExchangeHelper.copyResults(copy, sent);
            jms.readReply(copy);
            Responses.answering(request, copy.getMessage());
            if (bodyForm != null && bodyForm.recognises(copy)) {
                bodyForm.read(copy);
            }
        }
    }

    private static Exception failure(Exchange sent) {
        JMSException refusal = sent.getException(JMSException.class);
        if (refusal != null && FRAME_TOO_LARGE.equals(refusal.getErrorCode())) {
            return new XiException(
                    Prospect.PERMANENT,
                    "The message is larger than the JMS broker's maxFrameSize",
                    sent.getException());
        }
        boolean brokers = refusal != null && sent.getException(MessageFormatException.class) == null;
        return brokers
                ? new XiException(
                        Prospect.RECEIVER_DOWN, "The JMS broker did not take the message", sent.getException())
                : sent.getException();
    }
}
