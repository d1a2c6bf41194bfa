// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.delivery;

import io.xiheader.content.Content;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/**
 * What is about to be appended to a file. The note lies beside the file meanwhile, so that whoever appends next can take
 * back a fragment, which would run into the next line.
 *
 * @param beginning the addition's first bytes, in hex
 */
record AppendNote(long offset, long length, String messageId, String beginning) {
    private static final int BEGINNING = 24;
    private static final Pattern TEXT = Pattern.compile("(\\d{1,18})_(\\d{1,18})_([\\w-]*)_((?:[0-9a-f]{2})*)");

    static AppendNote of(long offset, String messageId, Content addition) throws IOException {
        try (InputStream in = addition.open()) {
            return new AppendNote(
                    offset, addition.size(), messageId, HexFormat.of().formatHex(in.readNBytes(BEGINNING)));
        }
    }

    static Optional<AppendNote> parse(String text) {
        return Optional.of(TEXT.matcher(text))
                .filter(Matcher::matches)
                .map(parts -> new AppendNote(
                        Long.parseLong(parts.group(1)),
                        Long.parseLong(parts.group(2)),
                        parts.group(3),
                        parts.group(4)));
    }

    /** Whether a file of this size may end in a part of the addition. A whole one may have been reported as delivered. */
    boolean brokeOffAt(long size) {
        return size > offset && size < offset + length;
    }

    /** Whether the file goes on as the addition does. Its reader may have taken it away, and another begun a new one. */
    boolean fits(InputStream file) throws IOException {
        return IOUtils.skip(file, offset) == offset
                && beginning.startsWith(HexFormat.of().formatHex(file.readNBytes(beginning.length() / 2)));
    }

    @Override
    public String toString() {
        return offset + "_" + length + "_" + messageId + "_" + beginning;
    }
}
