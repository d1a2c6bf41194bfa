// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.form;

import io.xiheader.content.Content;
import io.xiheader.content.Part;
import io.xiheader.internal.arrival.Arrival;
import io.xiheader.internal.format.hdr.HdrMessage;
import io.xiheader.internal.format.hdr.HdrReader;
import io.xiheader.internal.format.hdr.HdrValues;
import io.xiheader.internal.format.hdr.HdrWriter;
import io.xiheader.internal.format.xi.HeaderLimits;
import io.xiheader.internal.message.Bodies;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.util.IOHelper;

/** The queue adapter's header block in front of the payload. Reading acts as a target, and writing as a source. */
public final class HdrForm implements WireForm {
    private final AdapterMapper adapter;

    public HdrForm(AdapterSettings options) {
        this.adapter = new AdapterMapper(options);
    }

    /** With adapter commands, any data counts: the commands also apply where there is no block. */
    @Override
    public boolean recognises(Exchange exchange) throws IOException {
        return adapter.hasCommands() || detect(exchange.getMessage()).isPresent();
    }

    @Override
    public void read(Exchange exchange) throws IOException {
        Message message = exchange.getMessage();
        Optional<HdrMessage> found = detect(message);
        if (found.isPresent()) {
            setPayload(message, found.get().payload());
        }
        adapter.enqueue(message, found.map(HdrMessage::values).orElse(HdrValues.EMPTY));
        HeaderLimits.check(Arrival.complete(message));
    }

    @Override
    public void write(Exchange exchange) throws IOException {
        Message message = exchange.getMessage();
        adapter.fillIn(message);
        if (!adapter.includesHeader()) {
            Arrival.complete(message);
            return;
        }
        HdrValues values = adapter.dequeue(message, Arrival.complete(message));
        if (message.getBody() instanceof CharSequence text) {
            // Behind the block, the payload's XML declaration no longer says how the text becomes bytes.
            message.setHeader(Exchange.CHARSET_NAME, Bodies.charset(message).name());
            message.setBody(HdrWriter.block(values) + text);
        } else {
            Bodies.set(message, HdrWriter.write(values, Bodies.of(message)));
        }
    }

    private static Optional<HdrMessage> detect(Message message) throws IOException {
        if (message.getBody() instanceof Reader) {
            message.setBody(message.getBody(String.class));
        }
        Object body = message.getBody();
        if (body instanceof CharSequence text) {
            return HdrReader.read(text.toString());
        }
        // A business object or a Map is a payload, and must be left as it is.
        return Bodies.isRaw(body) ? HdrReader.read(Bodies.of(message), Bodies.charset(message)) : Optional.empty();
    }

    private static void setPayload(Message message, Part payload) throws IOException {
        Content content = payload.content();
        if (message.getBody() instanceof CharSequence) {
            message.setBody(new String(content.toBytes(), StandardCharsets.UTF_8));
            return;
        }
        Bodies.set(message, content);
        if (!payload.contentType().isEmpty()) {
            Charset charset = Charset.forName(IOHelper.getCharsetNameFromContentType(payload.contentType()));
            message.setHeader(Exchange.CONTENT_TYPE, payload.contentType());
            message.setHeader(Exchange.CHARSET_NAME, charset.name());
        }
    }
}
