// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.internal.console.http.ApiException;
import io.xiheader.internal.console.http.ApiRequest;
import io.xiheader.internal.console.http.ApiResponse;
import io.xiheader.internal.http.login.BasicCredentials;
import io.xiheader.internal.intake.Refusal;
import java.io.IOException;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds out who is calling: a browser by its session, a script by HTTP Basic. */
public final class ConsoleAuthenticator {
    private static final Logger LOG = LoggerFactory.getLogger(ConsoleAuthenticator.class);
    private static final int MAX_NAME = 101;

    private final ConsoleAccounts accounts;
    private final LoginThrottle throttle;
    private final BrowserSessions sessions;
    private final String node;
    private final String cookie;
    private final BiConsumer<String, String> wrongLogins;

    private record Credentials(
            @Nullable String user, @Nullable String password) {}

    private record Identity(
            String user,
            String role,
            boolean readsPayloads,
            @Nullable String csrfToken,
            String node) {}

    /** The last argument is told the login and the address of each wrong password. */
    public ConsoleAuthenticator(
            ConsoleAccounts accounts,
            LoginThrottle throttle,
            BrowserSessions sessions,
            String node,
            BiConsumer<String, String> wrongLogins) {
        this.wrongLogins = wrongLogins;
        this.accounts = accounts;
        this.throttle = throttle;
        this.sessions = sessions;
        this.node = node;
        // Browsers share cookies between the ports of a host.
        this.cookie = "xiheader-" + Integer.toHexString(node.hashCode());
    }

    public ConsoleUser identify(ApiRequest request) {
        Optional<BrowserSessions.Session> session = session(request);
        if (session.isEmpty()) {
            return basic(request);
        }
        byte[] token = request.header("X-CSRF-Token").getBytes(UTF_8);
        if (!request.isRead()
                && !MessageDigest.isEqual(token, session.get().token().getBytes(UTF_8))) {
            throw new ApiException(403, "csrf", "The header X-CSRF-Token does not hold this session's token");
        }
        return session.get().user();
    }

    public ApiResponse signIn(ApiRequest request) throws IOException {
        Credentials given = request.json(Credentials.class, ApiRequest.SMALL);
        ConsoleUser user = check(
                ApiRequest.required(given.user, "user").strip(),
                ApiRequest.required(given.password, "password"),
                request);
        session(request).ifPresent(sessions::close);
        BrowserSessions.Session session = sessions.open(user);
        LOG.info("{} signed in to the console from {}", user.name(), request.address());
        return ApiResponse.json(identity(user, session.token())).with("Set-Cookie", cookie(session.id(), request));
    }

    public ApiResponse describe(ApiRequest request, ConsoleUser user) {
        return ApiResponse.json(identity(
                user, session(request).map(BrowserSessions.Session::token).orElse(null)));
    }

    public ApiResponse signOut(ApiRequest request) {
        session(request).ifPresent(sessions::close);
        return ApiResponse.json(Map.of()).with("Set-Cookie", cookie("", request) + "; Max-Age=0");
    }

    private Identity identity(ConsoleUser user, @Nullable String token) {
        return new Identity(user.name(), user.admin() ? "admin" : "viewer", user.readsPayloads(), token, node);
    }

    // Both choices work behind a proxy: without a Path, the browser uses the API's folder as it sees it; and Origin
    // shows whether the browser uses TLS, even where the proxy ends it.
    private String cookie(String value, ApiRequest request) {
        return cookie + "=" + value + "; HttpOnly; SameSite=Strict"
                + (request.header("Origin").startsWith("https:") ? "; Secure" : "");
    }

    private Optional<BrowserSessions.Session> session(ApiRequest request) {
        boolean attended = !request.header("X-Unattended").equals("true");
        return Arrays.stream(request.header("Cookie").split(";"))
                .map(String::strip)
                .filter(pair -> pair.startsWith(cookie + "="))
                .flatMap(pair -> sessions.use(pair.substring(cookie.length() + 1), attended).stream())
                .findFirst();
    }

    // The refusal has no WWW-Authenticate: a browser would remember the password, and send it after the sign-out.
    private ConsoleUser basic(ApiRequest request) {
        return BasicCredentials.parse(request.header("Authorization"))
                .filter(given -> request.header("X-CSRF-Token").isEmpty())
                .map(given -> check(given.name(), given.password(), request))
                .orElseThrow(
                        () -> new ApiException(401, "signed-out", "Sign in, or send a console login by HTTP Basic"));
    }

    // One at a time, so that guesses sent together are all counted.
    private synchronized ConsoleUser check(String fullName, String password, ApiRequest request) {
        String name = fullName.substring(0, Math.min(fullName.length(), MAX_NAME));
        String address = request.address();
        Duration wait = throttle.remaining(name, address);
        if (!wait.isZero()) {
            long seconds = wait.toSeconds() + 1;
            throw new ApiException(429, "slowed", "Too many wrong passwords. Try again in " + seconds + " s")
                    .retryAfter(seconds);
        }
        Optional<ConsoleUser> user;
        try {
            user = accounts.check(name, password);
        } catch (Refusal busy) {
            throw new ApiException(429, "busy", String.valueOf(busy.getMessage())).retryAfter(1);
        }
        if (user.isEmpty()) {
            boolean exists = accounts.has(name);
            throttle.failed(name, address, exists);
            // An unknown name is not kept: it may be a password that was typed into the wrong field.
            wrongLogins.accept(exists ? name : "", address);
            LOG.warn("A console login as {} from {} failed", exists ? name : "an unknown user", address);
            throw new ApiException(401, "wrong-login", "The user name or the password is wrong");
        }
        throttle.succeeded(name, address);
        return user.get();
    }
}
