// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.content;

import java.nio.charset.Charset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.james.mime4j.util.CharsetUtil;
import org.jspecify.annotations.Nullable;

/** Reads the value of a {@code Content-Type}. */
public final class ContentTypes {
    private static final Pattern CHARSET = Pattern.compile("(?i);\\s*charset\\s*=\\s*[\"']?([\\w.:-]+)");

    private ContentTypes() {}

    /** Null if the type names none, or one that this JVM does not have. */
    public static @Nullable Charset charset(String contentType) {
        Matcher named = CHARSET.matcher(contentType);
        return named.find() ? CharsetUtil.lookup(named.group(1)) : null;
    }
}
