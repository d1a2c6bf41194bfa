// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.login;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Optional;

/** The name and the password in an {@code Authorization} header of HTTP's Basic scheme. */
public record BasicCredentials(String name, String password) {
    private static final String SCHEME = "Basic ";

    /** Empty if the header is of another scheme, or malformed. */
    public static Optional<BasicCredentials> parse(String authorization) {
        String header = authorization.strip();
        if (!header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
            return Optional.empty();
        }
        byte[] bytes;
        try {
            bytes = Base64.getDecoder().decode(header.substring(SCHEME.length()).strip());
        } catch (IllegalArgumentException notBase64) {
            return Optional.empty();
        }
        String text = new String(bytes, UTF_8);
        // Older clients send ISO-8859-1.
        String[] parts = (text.contains("\uFFFD") ? new String(bytes, ISO_8859_1) : text).split(":", 2);
        return parts.length == 2 ? Optional.of(new BasicCredentials(parts[0], parts[1])) : Optional.empty();
    }

    @Override
    public String toString() {
        return name;
    }
}
