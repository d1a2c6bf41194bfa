// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.mime;

import io.xiheader.internal.text.PercentEncoding;
import java.util.Set;

/** Connects a {@code cid:} reference with a Content-ID. */
public final class ContentIds {
    private ContentIds() {}

    /** The id without blanks and angle brackets. */
    public static String bare(String id) {
        String text = id.strip();
        return text.startsWith("<") && text.endsWith(">") ? text.substring(1, text.length() - 1) : text;
    }

    /** A reference should be URL-encoded, but SAP systems write the id as it is. */
    public static String resolve(String reference, Set<String> ids) {
        return ids.contains(reference) ? reference : PercentEncoding.decode(reference);
    }
}
