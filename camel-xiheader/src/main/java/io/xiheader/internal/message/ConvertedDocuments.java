// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.message;

import io.xiheader.content.Content;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.conversion.ConversionException;
import io.xiheader.internal.conversion.TextToXml;
import io.xiheader.routing.Conversion;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.Charset;
import org.apache.camel.Message;

/** The XML documents of a text that becomes several messages. It can be gone through any number of times. */
public final class ConvertedDocuments {
    private final Conversion conversion;
    private final Content text;
    private final Charset encoding;
    private final Spool spool;

    /** Reads the message's whole body once, so that a bad line is found before the first document is used. */
    public ConvertedDocuments(Message message, Conversion conversion) throws IOException {
        this.conversion = conversion;
        this.text = Bodies.of(message);
        this.encoding = TextDocuments.encodingOfText(message, conversion);
        this.spool = Bodies.spool(message.getExchange());
        try {
            TextToXml.check(conversion, text, encoding);
        } catch (ConversionException e) {
            throw TextDocuments.refusal(e);
        }
    }

    /** Starts at the first document. Each is made when it is asked for, and lasts until the exchange is done. */
    public Pass open() throws IOException {
        return new Pass(TextToXml.open(conversion, text, encoding), spool);
    }

    /** One way through the documents. */
    public record Pass(TextToXml documents, Spool spool) implements Closeable {
        public boolean hasNext() {
            return documents.hasNext();
        }

        public Content next() throws IOException {
            return TextDocuments.collect(spool, documents::writeNext);
        }

        @Override
        public void close() throws IOException {
            documents.close();
        }
    }
}
