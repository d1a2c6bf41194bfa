// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.channels;

import io.xiheader.internal.importer.directory.NotCarriedOver;
import io.xiheader.internal.importer.output.EndpointUri;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes an endpoint of a channel's URL, without the secrets that people put into one. */
final class HttpAddress {
    private static final Pattern URL = Pattern.compile(
            "(?i)(https?://)(?:([^:/@]*)(?::[^/]*)?@)?([^:/?#]+|\\[[^]]+])(?::(\\d+))?(/[^?#]*)?(?:\\?([^#]*))?");
    private static final Pattern PATH = Pattern.compile("(?:[\\w.~/:@!$'*+,;=-]|%\\p{XDigit}{2}|\\{\\w+})*+");

    /** Camel would take these for options of its own, and not send them. */
    private static final Pattern CAMEL_OPTION =
            Pattern.compile("(auth|proxy|oauth2|http|ssl|x509|connect|connection|connections|response|cookie|header"
                    + "|client|throw|bridge|skip|disable|follow|ignore|preserve|lazy|so|use|ok|max|copy|log|clear|custom)[A-Z.].*"
                    + "|(get|delete)WithBody|userAgent|multipartUpload.*|username|password|timeout");

    private HttpAddress() {}

    /**
     * The endpoint, with a placeholder if the text is no URL: a file export has none, and a required field may hold a dummy.
     *
     * @param scheme what stands before the URL
     */
    static EndpointUri of(ChannelSettings settings, String scheme, String url) {
        Matcher parts = URL.matcher(url);
        if (!parts.matches()) {
            return new EndpointUri(
                    scheme + settings.missing("url", "The URL, without a query (add that in rules.yaml)"));
        }
        String path = Objects.toString(parts.group(5), "").replace(" ", "%20");
        if (!PATH.matcher(path).matches() || path.contains("${")) {
            throw new NotCarriedOver("its URL has characters that an endpoint cannot hold");
        }
        if (parts.group(2) != null) {
            settings.todo("its URL holds a login, which was left out; add it as the endpoint's options");
        }
        EndpointUri uri = new EndpointUri(scheme
                + parts.group(1).toLowerCase(Locale.ROOT)
                + EndpointUri.host(parts.group(3), Objects.toString(parts.group(4), ""))
                + path);
        for (String pair : Objects.toString(parts.group(6), "").split("&", -1)) {
            String[] sides = pair.split("=", 2);
            if (!pair.isEmpty()) {
                parameter(settings, uri, sides[0], sides.length < 2 ? "" : decoded(sides[1]));
            }
        }
        return uri;
    }

    static void parameter(ChannelSettings settings, EndpointUri uri, String name, String value) {
        if (CAMEL_OPTION.matcher(name).matches()) {
            settings.todo(
                    "the parameter " + name + " of its URL was left out, since Camel would take it for an option");
        } else if (EndpointUri.isSecret(name)) {
            uri.raw(name, settings.missing(name, "The secret parameter " + name + " of the URL"));
        } else {
            uri.text(name, value);
        }
    }

    private static String decoded(String text) {
        try {
            return URLDecoder.decode(text, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return text;
        }
    }
}
