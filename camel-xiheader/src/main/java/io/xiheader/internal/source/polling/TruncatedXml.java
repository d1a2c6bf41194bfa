// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.polling;

import com.ctc.wstx.api.WstxInputProperties;
import io.xiheader.internal.xml.Woodstox;
import io.xiheader.routing.Sender;
import io.xiheader.routing.SenderOption;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Tells XML whose end is missing. What is no XML, or is wrong in another way, is not judged. */
public final class TruncatedXml {
    private static final char BYTE_ORDER_MARK = '\uFEFF';
    private static final XMLInputFactory XML = Woodstox.inputFactory(Map.of(
            XMLInputFactory.IS_NAMESPACE_AWARE,
            false,
            XMLInputFactory.IS_REPLACING_ENTITY_REFERENCES,
            false,
            // A payload may follow the adapter's header block.
            WstxInputProperties.P_INPUT_PARSING_MODE,
            WstxInputProperties.PARSING_MODE_DOCUMENTS));

    private TruncatedXml() {}

    /** Whether this sender's files are refused if they break off. */
    public static boolean isRefusedFrom(Sender sender) {
        return !sender.format().equals("payload")
                && sender.option(SenderOption.CONVERSION).isEmpty();
    }

    public static boolean breaksOff(InputStream in) throws IOException {
        MarkupReader markup = new MarkupReader(decode(in));
        PushbackReader text = new PushbackReader(markup);
        int first;
        do {
            first = text.read();
        } while (Character.isWhitespace(first));
        if (first != '<') {
            return false;
        }
        text.unread(first);
        try {
            XMLStreamReader xml = XML.createXMLStreamReader(text);
            boolean hasRoot = false;
            while (xml.hasNext()) {
                int event = xml.next();
                hasRoot =
                        event == XMLStreamReader.START_ELEMENT || (hasRoot && event != XMLStreamReader.START_DOCUMENT);
            }
            return !hasRoot;
        } catch (XMLStreamException e) {
            if (e.getCause() instanceof IOException unreadable) {
                throw unreadable;
            }
            return markup.ended;
        }
    }

    /** Only the markup matters, and in all usual encodings but UTF-16 that is ASCII. */
    private static Reader decode(InputStream in) throws IOException {
        BOMInputStream marked = BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        return marked.hasBOM()
                ? new InputStreamReader(
                        marked,
                        Charset.forName(marked.getBOMCharsetName())
                                .newDecoder()
                                .onMalformedInput(CodingErrorAction.IGNORE))
                : new InputStreamReader(marked, StandardCharsets.UTF_8);
    }

    /** Puts a letter for all that is not ASCII, so that neither a wrong encoding nor half a character stops the parser. */
    private static final class MarkupReader extends Reader {
        private final Reader in;
        private boolean ended;

        MarkupReader(Reader in) {
            this.in = in;
        }

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            int count = in.read(buffer, offset, length);
            ended = count < 0;
            for (int i = offset; i < offset + count; i++) {
                if (buffer[i] > 127) {
                    buffer[i] = buffer[i] == BYTE_ORDER_MARK ? ' ' : 'x';
                }
            }
            return count;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
