// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.form;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.component.http.HttpOptions;
import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.internal.arrival.Arrival;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.format.xi.HeaderLimits;
import io.xiheader.internal.format.xi.WireMessage;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.internal.format.xi.XiReader;
import io.xiheader.internal.format.xi.XiWriter;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.message.XiDocuments;
import io.xiheader.internal.message.XiMessages;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.camel.Exchange;
import org.apache.camel.Message;

/** The XI protocol's envelope and MIME parts. */
public final class XiForm implements WireForm {
    private final XiReader reader;

    public XiForm(HttpOptions options) {
        this.reader = new XiReader(XiMessages.limitsOf(options));
    }

    @Override
    public boolean recognises(Exchange exchange) throws IOException {
        Object body = exchange.getMessage().getBody();
        if (body instanceof CharSequence text) {
            return XiReader.looksLikeXi(text.subSequence(0, Math.min(text.length(), XiReader.HEAD_SIZE))
                    .toString()
                    .getBytes(UTF_8));
        }
        if (body instanceof byte[] array) {
            return XiReader.looksLikeXi(array);
        }
        // A business object or a Map is a payload, and must be left as it is.
        return Bodies.isRaw(body) && XiReader.looksLikeXi(Bodies.of(exchange.getMessage()));
    }

    @Override
    public boolean packsAttachments() {
        return true;
    }

    @Override
    public void read(Exchange exchange) throws IOException {
        Message message = exchange.getMessage();
        String type = Objects.toString(message.getHeader(Exchange.CONTENT_TYPE), "");
        if (message.getBody() instanceof byte[] bytes && bytes.length <= Spool.MEMORY_BUDGET) {
            // No file can come of it, so the exchange need not look after the spool.
            take(message, reader.read(bytes, type, new Spool()));
            return;
        }
        Content content = Bodies.of(message);
        if (message.getBody() instanceof CharSequence) {
            type = (type.isBlank() ? "text/xml" : type) + "; charset="
                    + Bodies.charset(message).name();
        }
        try (InputStream in = content.open()) {
            take(message, reader.read(in, type, Bodies.spool(exchange)));
        }
    }

    private static void take(Message message, XiMessage read) throws IOException {
        HeaderLimits.check(read.envelope());
        XiMessages.set(message, read);
    }

    /** Several receivers make the body a list of messages, one for each. */
    @Override
    public void write(Exchange exchange) throws IOException {
        Message message = exchange.getMessage();
        List<XiMessage> messages = XiMessages.of(message, Arrival.complete(message));
        if (messages.size() == 1) {
            write(messages.get(0), message);
            return;
        }
        List<Message> copies = new ArrayList<>();
        for (XiMessage each : messages) {
            Message copy = message.copy();
            XiHeaders.set(copy, each.envelope().requireHeader());
            write(each, copy);
            copies.add(copy);
        }
        XiDocuments.set(message, Documents.NONE);
        message.setBody(copies);
    }

    private static void write(XiMessage xi, Message into) throws IOException {
        WireMessage wire = XiWriter.write(xi);
        XiDocuments.set(into, Documents.of(Part.of(Part.MAIN_DOCUMENT, wire.contentType(), wire.content())));
    }
}
