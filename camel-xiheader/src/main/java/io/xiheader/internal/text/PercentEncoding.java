// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;

/** The escapes of URLs. The JDK's are those of HTML forms, in which a plus stands for a blank. */
public final class PercentEncoding {
    private PercentEncoding() {}

    public static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    /** Text with a stray percent sign stays as it is: peers do not always encode what they should. */
    public static String decode(String text) {
        return decodeOr(text.replace("+", "%2B"), text);
    }

    /** As {@link #decode}, for a name or a value of a query, where a plus is a blank. */
    public static String decodeInQuery(String text) {
        return decodeOr(text, text);
    }

    private static String decodeOr(String text, String otherwise) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return otherwise;
        }
    }
}
