// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.conversion;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** The numbered lines of a text, whichever way they end. Unlike a BufferedReader, it refuses a line without an end. */
final class TextLines implements Closeable {
    /** In characters. */
    static final int MAX_RECORD = 1_000_000;

    /** Stands for bytes that the encoding lacks. The decoder's own exception would not tell the line. */
    static final char UNDECODABLE = '\uFFFF';

    private final Reader reader;
    private final Charset encoding;
    private final char[] buffer = new char[8192];
    private final StringBuilder line = new StringBuilder();
    private int position;
    private int limit;
    private boolean afterReturn;
    private long number;

    /** A byte order mark goes before the encoding that is given. */
    TextLines(InputStream in, Charset given) throws IOException {
        BOMInputStream marked = withoutMark(in);
        encoding = marked.hasBOM() ? Charset.forName(marked.getBOMCharsetName()) : given;
        reader = new InputStreamReader(
                marked,
                encoding.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(UNDECODABLE)));
    }

    static BOMInputStream withoutMark(InputStream in) throws IOException {
        return BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get();
    }

    Charset encoding() {
        return encoding;
    }

    /** Of the line that was read last, from 1. */
    long number() {
        return number;
    }

    /** The next line without its end, or null. */
    @Nullable
    String next() throws IOException {
        line.setLength(0);
        while (position < limit || fill()) {
            char c = buffer[position++];
            boolean secondHalf = afterReturn && c == '\n';
            afterReturn = c == '\r';
            if (c != '\n' && c != '\r') {
                // Files that were joined have a byte order mark at each seam.
                if (c != '\uFEFF' || !line.isEmpty()) {
                    line.append(c);
                }
                if (line.length() > MAX_RECORD) {
                    throw ConversionException.inLine(number + 1, "is longer than " + MAX_RECORD + " characters");
                }
            } else if (!secondHalf) {
                number++;
                return line.toString();
            }
        }
        // DOS ends a file with Ctrl-Z.
        if (!line.isEmpty() && line.charAt(line.length() - 1) == 0x1A) {
            line.setLength(line.length() - 1);
        }
        if (line.isEmpty()) {
            return null;
        }
        number++;
        return line.toString();
    }

    /** As {@link #next}, for a line whose text counts. */
    @Nullable
    String nextChecked() throws IOException {
        String text = next();
        for (int i = 0; text != null && i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == UNDECODABLE) {
                throw ConversionException.inLine(
                        number,
                        "is not " + encoding + " at column " + (i + 1)
                                + ". Save the file in that encoding, or give its own, such as 'encoding: windows-1252'");
            }
            if (c == 0 && number == 1) {
                throw ConversionException.inLine(
                        1, "holds a zero byte. This is no text, or it needs 'encoding: UTF-16LE' or 'UTF-16BE'");
            }
        }
        return text;
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }

    private boolean fill() throws IOException {
        position = 0;
        limit = Math.max(reader.read(buffer), 0);
        return limit > 0;
    }
}
