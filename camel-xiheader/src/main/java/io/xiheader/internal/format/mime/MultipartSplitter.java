// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.mime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.xiheader.internal.content.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * A multipart's preamble and parts, each as a stream that ends at the next boundary line. Lines may end in LF or CRLF.
 *
 * <p>Mime4j's own splitter takes the boundary's text inside a line for a boundary whenever a read happens to end there,
 * and so cuts a payload short without a word.
 */
public final class MultipartSplitter extends BulkInputStream {
    private static final int BUFFER = 32 << 10;

    private enum End {
        NOT_YET,
        BOUNDARY,
        CLOSING_BOUNDARY,
        CUT_OFF
    }

    private final InputStream in;
    private final byte[] delimiter;
    private final byte[] buffer;
    private int position;
    private int available; // up to here the buffer is known to belong to this section
    private int limit;
    private int afterDelimiter;
    private boolean exhausted;
    private End end = End.NOT_YET;

    /** The size hint only keeps the buffer of a small message small. */
    public MultipartSplitter(InputStream in, String boundary, int sizeHint) {
        this.in = in;
        this.delimiter = ("\n--" + boundary).getBytes(ISO_8859_1);
        this.buffer = new byte[Math.min(BUFFER, sizeHint + 2 * delimiter.length + 2)];
        buffer[limit++] = '\n'; // the first boundary needs no line before it
    }

    @Override
    protected int readSome(byte[] into, int offset, int length) throws IOException {
        if (!hasData()) {
            return -1;
        }
        int count = Math.min(length, available - position);
        System.arraycopy(buffer, position, into, offset, count);
        position += count;
        return count;
    }

    /** Passes the rest of this section, and tells whether a boundary ends it. */
    public boolean finish() throws IOException {
        while (hasData()) {
            position = available;
        }
        return end != End.CUT_OFF;
    }

    /** Moves on from a finished section, unless it was the last. */
    public boolean next() throws IOException {
        if (end != End.BOUNDARY) {
            return false;
        }
        position = afterDelimiter;
        while (position < limit || fill()) {
            if (buffer[position++] == '\n') {
                break;
            }
        }
        available = position;
        end = End.NOT_YET;
        return true;
    }

    private boolean hasData() throws IOException {
        while (position == available && end == End.NOT_YET) {
            scan();
            if (position == available && end == End.NOT_YET) {
                boolean unused = fill();
            }
        }
        return position < available;
    }

    private void scan() {
        // To recognize a boundary takes the delimiter and the two bytes after it.
        int undecided = limit - delimiter.length - (exhausted ? 0 : 1);
        for (int at = position; at < undecided; at++) {
            if (buffer[at] == '\n' && endsSection(at)) {
                available = at > position && buffer[at - 1] == '\r' ? at - 1 : at;
                return;
            }
        }
        // The byte before a line feed may be its carriage return.
        available = exhausted ? limit : Math.max(position, undecided - 1);
        end = exhausted ? End.CUT_OFF : End.NOT_YET;
    }

    private boolean endsSection(int at) {
        afterDelimiter = at + delimiter.length;
        if (!Arrays.equals(buffer, at, afterDelimiter, delimiter, 0, delimiter.length)) {
            return false;
        }
        byte following = buffer[afterDelimiter];
        if (following == '-' && afterDelimiter + 1 < limit && buffer[afterDelimiter + 1] == '-') {
            end = End.CLOSING_BOUNDARY;
        } else if (following == '\r' || following == '\n' || following == ' ' || following == '\t') {
            end = End.BOUNDARY;
        }
        return end != End.NOT_YET;
    }

    private boolean fill() throws IOException {
        System.arraycopy(buffer, position, buffer, 0, limit - position);
        limit -= position;
        position = 0;
        available = 0;
        int count = exhausted ? -1 : in.read(buffer, limit, buffer.length - limit);
        exhausted = count < 0;
        limit += Math.max(count, 0);
        return !exhausted;
    }
}
