// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.component.http.HttpOptions;
import io.xiheader.internal.support.LoginGuard;
import io.xiheader.internal.text.PercentEncoding;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a client posts to, and as whom. */
public record ClientAddress(URI uri, @Nullable String authorization) {

    // No error repeats the URL, which may hold a password.
    public static ClientAddress of(String url, Map<String, Object> query, HttpOptions options) {
        URI given;
        try {
            given = new URI(url);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException("The URL of xiheader:client is invalid (" + e.getReason()
                    + "); expected xiheader:client:http://HOST:PORT/PATH");
        }
        if (given.getHost() == null || !Objects.toString(given.getScheme(), "").matches("(?i)https?")) {
            throw new IllegalArgumentException(
                    "Expected xiheader:client:http://HOST:PORT/PATH, or the same with https");
        }
        if (options.getSslContextParameters() != null && !given.getScheme().equalsIgnoreCase("https")) {
            throw new IllegalArgumentException(
                    "xiheader:client has sslContextParameters, but its URL does not start with https");
        }
        if ((options.getUsername() == null) != (options.getPassword() == null)) {
            throw new IllegalArgumentException("xiheader:client needs both a username and a password, or neither");
        }
        // The rest of a password that has an & in it looks like this, and would be sent in the clear.
        if (options.getPassword() != null
                && query.values().stream()
                        .anyMatch(value -> String.valueOf(value).isEmpty())) {
            throw new IllegalArgumentException(
                    "xiheader:client has a parameter without a value. If the password holds &, use the RAW syntax of Camel for it");
        }
        String login = options.getUsername() == null
                ? given.getUserInfo()
                : options.getUsername() + ":" + options.getPassword();
        String parameters = Stream.concat(
                        Stream.ofNullable(given.getRawQuery()),
                        query.entrySet().stream().flatMap(ClientAddress::encoded))
                .collect(Collectors.joining("&"));
        String port = given.getPort() < 0 ? "" : ":" + given.getPort();
        return new ClientAddress(
                URI.create(given.getScheme() + "://" + given.getHost() + port + given.getRawPath()
                        + (parameters.isEmpty() ? "" : "?" + parameters)),
                login == null ? null : "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)));
    }

    /** The login's name; empty without one. */
    String user() {
        return authorization == null
                ? ""
                : new String(Base64.getDecoder().decode(authorization.substring("Basic ".length())), UTF_8)
                        .split(":", 2)[0];
    }

    /** Asks the guard whether the login may be sent; null if there is none. ABAP also takes one in the query. */
    public LoginGuard.@Nullable Attempt beginLogin(LoginGuard guard) throws InterruptedException {
        String user = parameter("sap-user");
        if (authorization == null && user.isEmpty()) {
            return null;
        }
        return guard.begin(
                uri.getRawAuthority() + " " + parameter("sap-client"),
                user,
                Objects.toString(authorization, "") + parameter("sap-password"),
                uri.toString());
    }

    private String parameter(String name) {
        return Pattern.compile("&")
                .splitAsStream(Objects.toString(uri.getRawQuery(), ""))
                .filter(pair -> pair.startsWith(name + "="))
                .collect(Collectors.joining());
    }

    private static Stream<String> encoded(Map.Entry<String, Object> parameter) {
        Collection<?> values =
                parameter.getValue() instanceof Collection<?> several ? several : List.of(parameter.getValue());
        return values.stream()
                .map(value -> PercentEncoding.encode(parameter.getKey()) + "="
                        + PercentEncoding.encode(String.valueOf(value)));
    }

    @Override
    public String toString() {
        return uri.getHost();
    }
}
