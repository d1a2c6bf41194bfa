// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.client;

import java.net.HttpCookie;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The cookies of one client, which has one address and one login. Without them an ABAP system opens a session for each
 * call. The JDK's CookieManager is of no use here: it sends a cookie with a Max-Age back in an obsolete form.
 */
final class Cookies {
    private static final int MAX_COOKIES = 50;
    private static final Pattern PAIR = Pattern.compile("[ -~]{1,4096}");

    private final URI target;
    private final Map<String, Cookie> byName = new LinkedHashMap<>();

    private record Cookie(String pair, HttpCookie parsed) {}

    Cookies(URI target) {
        this.target = target;
    }

    /** The value of the Cookie header; empty if there is nothing to send. */
    synchronized String header() {
        byName.values().removeIf(cookie -> cookie.parsed.hasExpired());
        return byName.values().stream().map(Cookie::pair).collect(Collectors.joining("; "));
    }

    /** Takes an answer's Set-Cookie headers. After a 4xx the next call starts afresh, since the session may be the cause. */
    synchronized void update(int status, List<String> headers) {
        if (status / 100 == 4) {
            byName.clear();
        } else {
            headers.forEach(this::keep);
        }
    }

    private void keep(String header) {
        String pair = header.split(";", 2)[0].strip();
        HttpCookie cookie;
        try {
            cookie = HttpCookie.parse(header).get(0);
        } catch (IllegalArgumentException malformed) {
            return; // as a browser does
        }
        boolean fits = byName.size() < MAX_COOKIES || byName.containsKey(cookie.getName());
        if (fits && PAIR.matcher(pair).matches() && isForTarget(cookie)) {
            byName.put(cookie.getName(), new Cookie(pair, cookie));
        }
    }

    private boolean isForTarget(HttpCookie cookie) {
        String folder = Objects.toString(cookie.getPath(), "").replaceFirst("/?$", "/");
        return (target.getRawPath() + "/").startsWith(folder)
                && (!cookie.getSecure() || target.getScheme().equalsIgnoreCase("https"));
    }
}
