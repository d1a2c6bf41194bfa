// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.form;

import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.format.xi.Envelope;
import io.xiheader.format.xi.XiError;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageClass;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.Arrival;
import io.xiheader.internal.attributes.AdapterAttributes;
import io.xiheader.internal.format.soap.SoapMessage;
import io.xiheader.internal.format.soap.SoapReader;
import io.xiheader.internal.format.soap.SoapVersion;
import io.xiheader.internal.format.soap.SoapWriter;
import io.xiheader.internal.format.xi.XiLimits;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.message.XiDocuments;
import io.xiheader.internal.message.XiMessages;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.camel.Exchange;
import org.apache.camel.Message;

/** A plain SOAP envelope around the payload, as PI's SOAP adapter has it. Attachments make it a multipart. */
public record SoapForm(SoapVersion version, String action, XiLimits limits) implements WireForm {
    public static final String ACTION = "SOAPAction";

    @Override
    public boolean recognises(Exchange exchange) throws IOException {
        return SoapReader.isSoap(XiDocuments.mainOf(exchange.getMessage()));
    }

    @Override
    public boolean packsAttachments() {
        return true;
    }

    @Override
    public void read(Exchange exchange) throws IOException {
        SoapMessage soap = SoapReader.read(XiDocuments.mainOf(exchange.getMessage()), Bodies.spool(exchange), limits);
        XiHeader.Builder header = XiHeaders.of(exchange.getMessage()).toBuilder();
        MessageId id = soap.id();
        if (id != null) {
            header.messageId(id);
        }
        XiHeaders.set(exchange.getMessage(), header.build());
        take(soap, exchange);
        Arrival.complete(exchange.getMessage());
    }

    /** Puts the documents on the exchange. A fault with a document is the application's, and any other a system's. */
    public static void take(SoapMessage soap, Exchange exchange) throws IOException {
        Message message = soap.documents().attachments().isEmpty()
                ? exchange.getMessage()
                : XiDocuments.plain(exchange.getMessage());
        Envelope fault = soap.fault();
        if (fault == null) {
            XiDocuments.set(message, soap.documents());
            return;
        }
        boolean application = soap.isApplicationFault();
        XiHeader header = XiHeaders.of(message).toBuilder()
                .messageClass(application ? MessageClass.APPLICATION_ERROR : MessageClass.SYSTEM_ERROR)
                .build();
        XiError error = application
                ? XiError.application(
                        InterfaceName.NONE,
                        Objects.requireNonNull(fault.fault()).text())
                : fault.error();
        XiMessages.set(
                message,
                new XiMessage(
                        new Envelope(header, null, error, fault.fault(), List.of(), List.of(), List.of()),
                        soap.documents()));
    }

    @Override
    public void write(Exchange exchange) throws IOException {
        Message message = exchange.getMessage();
        XiHeader header = Arrival.complete(message);
        Documents documents = XiDocuments.of(message);
        SoapWriter writer = new SoapWriter(version, Bodies.spool(exchange));
        XiError error = XiMessages.envelope(message, header).error();
        boolean request = header.messageClass() == MessageClass.APPLICATION_MESSAGE;
        Part written;
        if (error == null) {
            written = writer.message(documents, request && !header.isBestEffort() ? header.messageId() : null);
        } else if (header.messageClass() == MessageClass.APPLICATION_ERROR) {
            written = writer.applicationFault(documents.main(), error.text());
        } else {
            written = writer.systemError(error);
        }
        XiDocuments.set(message, Documents.of(written));
        if (request) {
            String quoted = quoted(header.dynamicConfiguration()
                    .get(AdapterAttributes.SOAP, "THeaderSOAPACTION")
                    .orElse(action));
            if (version == SoapVersion.V1_1) {
                message.setHeader(ACTION, quoted);
            } else {
                message.setHeader(Exchange.CONTENT_TYPE, written.contentType() + "; action=" + quoted);
            }
        }
    }

    /** The action as its header holds it. It may come from a message, and must stay one value. */
    static String quoted(String action) {
        return '"' + action.replaceAll("[\"\\\\\\p{Cc}]", "") + '"';
    }
}
