// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.hdr;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The first bytes of some data, and the same as text. The text may turn to nonsense where the payload starts. */
@SuppressWarnings("ArrayRecordComponent") // never compared
record DecodedPrefix(byte[] bytes, Charset charset, String text) {
    private static final Pattern DECLARED =
            Pattern.compile("(?i)\\s*+<\\?xml\\s[^>]{0,100}?encoding\\s*=\\s*[\"']([a-z][\\w.-]*)[\"']");
    private static final Pattern NO_CONTENT = Pattern.compile("(?s)[\\s\uFEFF]++|<!--.*?-->|<\\?.*?\\?>");

    static DecodedPrefix of(byte[] bytes, Charset assumed) {
        Charset charset = charset(bytes, assumed);
        return new DecodedPrefix(bytes, charset, new String(bytes, charset));
    }

    private static Charset charset(byte[] bytes, Charset assumed) {
        String start = new String(bytes, 0, Math.min(bytes.length, 256), ISO_8859_1);
        if (start.startsWith("\u00ff\u00fe") || start.startsWith("<\0")) {
            return UTF_16LE;
        }
        if (start.startsWith("\u00fe\u00ff") || start.startsWith("\0<")) {
            return UTF_16BE;
        }
        if (start.startsWith("\u00ef\u00bb\u00bf")) {
            return UTF_8;
        }
        Matcher declared = DECLARED.matcher(start);
        Charset named = declared.lookingAt() && Charset.isSupported(declared.group(1))
                ? Charset.forName(declared.group(1))
                : assumed;
        // A text that was saved again in UTF-8 often keeps a declaration that says UTF-16.
        return named.canEncode() && "<".getBytes(named).length == 1 ? named : UTF_8;
    }

    /** Where the next content starts, past white space, byte order marks, comments and declarations. */
    int contentFrom(int from) {
        Matcher skipped = NO_CONTENT.matcher(text);
        int at = from;
        while (skipped.region(at, text.length()).lookingAt()) {
            at = skipped.end();
        }
        return at;
    }

    /** How many bytes the first characters take. */
    int byteOffset(int characters) {
        byte[] encoded = text.substring(0, characters).getBytes(charset);
        int wrong = Arrays.mismatch(encoded, bytes);
        if (wrong >= 0 && wrong < encoded.length) {
            throw new HdrFormatException("The <Header> block is not valid " + charset + " at byte " + (wrong + 1)
                    + "; save it in that encoding, or name its own in an XML declaration");
        }
        return encoded.length;
    }
}
