// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.remote;

import io.xiheader.internal.text.Printable;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.support.EndpointHelper;

/**
 * An endpoint's URI without the two things that camel-ftp does not take. Loading this class needs no optional dependency.
 *
 * @param forCamel what is left for Camel
 * @param absolute whether the folder starts at the server's root, and not at the login's home
 * @param fingerprints those that the SFTP server's host key may have; none if the known hosts decide
 */
public record RemoteUri(String forCamel, boolean absolute, List<String> fingerprints) {
    private static final Set<String> SCHEMES = Set.of("sftp", "ftp", "ftps");

    private static final Pattern ABSOLUTE = Pattern.compile("^(\\w+:(?://)?+[^/?]*)//+");
    private static final Pattern FINGERPRINT = Pattern.compile("(?<=[?&])fingerprint=(?:RAW\\()?([^&)]*)\\)?&?");
    private static final Pattern MD5 = Pattern.compile("(?i)(?:MD5:)?((?:\\p{XDigit}{2}[: ]?){16})");
    private static final Pattern SHA256 = Pattern.compile("(?i)SHA256:([a-z0-9+/]{43})=?");

    /** The URI of any other kind of endpoint stays as it is. */
    public static RemoteUri of(CamelContext context, String written) {
        String uri = EndpointHelper.resolveEndpointUriPropertyPlaceholders(context, written);
        if (!SCHEMES.contains(uri.split(":", 2)[0])) {
            return new RemoteUri(written, false, List.of());
        }
        Matcher option = FINGERPRINT.matcher(uri);
        List<String> fingerprints = List.of();
        if (uri.startsWith("sftp:") && option.find()) {
            fingerprints = Stream.of(option.group(1).split(",", -1))
                    .map(RemoteUri::fingerprint)
                    .toList();
            uri = (uri.substring(0, option.start()) + uri.substring(option.end())).replaceFirst("[?&]$", "");
        }
        Matcher folder = ABSOLUTE.matcher(uri);
        return new RemoteUri(folder.replaceFirst("$1/"), folder.reset().find(), fingerprints);
    }

    public static boolean isRemote(Endpoint endpoint) {
        return SCHEMES.contains(endpoint.getEndpointUri().split(":", 2)[0]);
    }

    /** As {@code ssh-keygen -l} spells it. */
    private static String fingerprint(String typed) {
        Matcher md5 = MD5.matcher(typed.strip());
        if (md5.matches()) {
            byte[] digest = HexFormat.of().parseHex(md5.group(1).replaceAll("[: ]", ""));
            return "MD5:" + HexFormat.ofDelimiter(":").formatHex(digest);
        }
        Matcher sha256 = SHA256.matcher(typed.strip());
        if (sha256.matches()) {
            return "SHA256:" + sha256.group(1);
        }
        throw new IllegalArgumentException("The fingerprint '" + Printable.shown(typed)
                + "' is neither 16 pairs of hex digits, as PI shows it, nor SHA256: with 43 characters");
    }

    /** Not the URI, which may hold a password. */
    @Override
    public String toString() {
        return "the URI of an endpoint";
    }
}
