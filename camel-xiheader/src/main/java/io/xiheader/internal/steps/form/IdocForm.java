// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.form;

import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.content.Part;
import io.xiheader.format.xi.XiFormatException;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.Arrival;
import io.xiheader.internal.format.idoc.IdocReader;
import io.xiheader.internal.format.idoc.IdocWriter;
import io.xiheader.internal.format.xi.HeaderLimits;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.message.XiDocuments;
import java.io.IOException;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/**
 * IDoc-XML, whose control record stands for the header.
 *
 * @param soapAction null to write it without a SOAP envelope
 * @param systemId the receiver's, or empty; the same for the client
 */
public record IdocForm(@Nullable String soapAction, String systemId, String client) implements WireForm {
    /** No answer is an IDoc. */
    @Override
    public boolean recognises(Exchange exchange) {
        return false;
    }

    /** A step leaves one message. So several IDocs stay one document, under an id that is made of all theirs. */
    @Override
    public void read(Exchange exchange) throws IOException {
        Message message = exchange.getMessage();
        Part data = XiDocuments.mainOf(message);
        XiHeader given = XiHeaders.of(message).completed();
        XiHeader[] all = {XiHeader.EMPTY};
        IdocReader.forEach(data, idoc -> all[0] = joined(all[0], idoc.control().applyTo(given)));
        HeaderLimits.check(all[0]);
        XiDocuments.setMain(message, IdocWriter.plain(data, Bodies.spool(exchange)));
        XiHeaders.set(message, all[0]);
        Arrival.complete(message);
    }

    @Override
    public void write(Exchange exchange) throws IOException {
        Message message = exchange.getMessage();
        XiHeader header = Arrival.complete(message);
        XiDocuments.setMain(
                message,
                IdocWriter.write(
                        XiDocuments.mainOf(message),
                        header,
                        systemId,
                        client,
                        soapAction != null,
                        Bodies.spool(exchange)));
        if (soapAction != null) {
            message.setHeader(SoapForm.ACTION, SoapForm.quoted(soapAction));
        }
    }

    private static XiHeader joined(XiHeader earlier, XiHeader next) {
        if (earlier.equals(XiHeader.EMPTY)) {
            return next;
        }
        if (!earlier.senderInterface().equals(next.senderInterface())
                || !earlier.sender().equals(next.sender())) {
            throw new XiFormatException(
                    XiFormatException.Kind.BULK,
                    "The document's IDocs differ in their types or senders, so one header cannot stand for them."
                            + " Split it first, or list its sender in the rules");
        }
        return earlier.toBuilder()
                .messageId(MessageId.derivedFrom(
                        earlier.messageId().normalized(), next.messageId().normalized()))
                .build();
    }
}
