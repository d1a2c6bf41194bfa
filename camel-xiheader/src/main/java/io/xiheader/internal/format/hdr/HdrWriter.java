// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.hdr;

import io.xiheader.content.Content;
import io.xiheader.header.TimeSent;
import io.xiheader.internal.content.JoinedContent;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;

/** Writes the block: on one line, and in ASCII, so that it fits in front of a payload in any usual encoding. */
public final class HdrWriter {
    private static final DateTimeFormatter ENQUEUE_TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss").withZone(ZoneOffset.UTC);

    private HdrWriter() {}

    /** All eight elements, with {@code NONE} for those that have no value. */
    public static String block(HdrValues values) {
        StringBuilder block = new StringBuilder("<Header>");
        for (HdrElement element : HdrElement.values()) {
            block.append('<').append(element).append('>');
            values.get(element).orElse(HdrValues.NONE).codePoints().forEach(c -> block.append(escaped(c)));
            block.append("</").append(element).append('>');
        }
        return block.append("</Header>").toString();
    }

    /** The block, and right after it the payload, which is not copied. */
    public static Content write(HdrValues values, Content payload) {
        byte[] block = block(values).getBytes(StandardCharsets.US_ASCII);
        return new JoinedContent(List.of(Content.of(block), payload));
    }

    /** The time as EnqueueTime holds it. A local time stays as it is. */
    public static String enqueueTime(TimeSent time) {
        return ENQUEUE_TIME.format(time.toInstant(ZoneOffset.UTC));
    }

    private static String escaped(int c) {
        return switch (c) {
            case '&' -> "&amp;";
            case '<' -> "&lt;";
            case '>' -> "&gt;";
            default -> c < 0x7F ? Character.toString(c) : "&#" + c + ";";
        };
    }
}
