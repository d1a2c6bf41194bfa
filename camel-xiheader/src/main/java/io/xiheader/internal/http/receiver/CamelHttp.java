// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.receiver;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.component.http.HttpOptions;
import io.xiheader.content.Content;
import io.xiheader.content.Part;
import io.xiheader.internal.http.client.ClientAddress;
import io.xiheader.internal.support.LoginGuard;
import io.xiheader.internal.text.Causes;
import java.io.IOException;
import java.net.URI;
import java.util.Base64;
import java.util.Objects;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.component.http.HttpEndpoint;
import org.apache.camel.http.base.HttpOperationFailedException;
import org.apache.hc.client5.http.impl.classic.HttpClientBuilder;
import org.jspecify.annotations.Nullable;

/** What is particular to camel-http. The endpoint keeps its URI and options, so that patterns for it still match. */
final class CamelHttp {
    /** camel-http's own for connecting and for a silent socket. An endpoint that has another one keeps it. */
    private static final long DEFAULT_TIMEOUT = 180_000;

    private static final String INTERCEPTOR = "xiheader";

    private final HttpEndpoint endpoint;
    private final LoginGuard guard;
    private final Transfer.Settings settings;

    CamelHttp(Endpoint camelHttp, HttpOptions options) {
        this.endpoint = (HttpEndpoint) camelHttp;
        this.guard = LoginGuard.of(endpoint.getCamelContext());
        long silence = endpoint.getSoTimeout() == DEFAULT_TIMEOUT ? options.getTimeout() : endpoint.getSoTimeout();
        this.settings = new Transfer.Settings(
                endpoint.getConnectTimeout() == DEFAULT_TIMEOUT
                        ? options.getConnectTimeout()
                        : endpoint.getConnectTimeout(),
                endpoint.getResponseTimeout() > 0 ? endpoint.getResponseTimeout() : silence,
                options.getMaxMessageSize(),
                basicLogin());
        HttpClientBuilder builder = endpoint.getClientBuilder();
        synchronized (builder) {
            // Both count only if no route has used the endpoint yet. Transfer leaves calls of others alone.
            builder.addExecInterceptorFirst(INTERCEPTOR, Transfer.interceptorOf(endpoint));
            builder.disableAutomaticRetries();
        }
    }

    /** Without the options that are camel-http's. */
    URI address() {
        return endpoint.getHttpUri();
    }

    /** Null if the call has no login. */
    LoginGuard.@Nullable Attempt beginLogin(Exchange copy) throws InterruptedException {
        String login = settings.authorization();
        if (login == null && endpoint.getAuthUsername() != null) {
            login = endpoint.getAuthUsername() + ":" + endpoint.getAuthPassword();
        }
        String header = copy.getMessage().getHeader("Authorization", String.class);
        // A token locks no user, and is renewed without a change of the rules.
        if (header != null && header.regionMatches(true, 0, "Basic ", 0, 6)) {
            login = header;
        }
        return new ClientAddress(endpoint.getHttpUri(), login).beginLogin(guard);
    }

    /** Runs the work, which sends the copy, and gives the answer if one came. */
    @Nullable
    Reply send(Exchange copy, Runnable work) throws IOException {
        Transfer transfer = new Transfer(endpoint, settings, copy);
        transfer.during(work);
        Exception failure = copy.getException();
        HttpOperationFailedException refused = failure == null
                ? null
                : Causes.first(failure, HttpOperationFailedException.class).orElse(null);
        if (refused == null) {
            return Reply.on(copy, transfer.received() != null && endpoint.isThrowExceptionOnFailure());
        }
        Part text = Part.of(
                Part.MAIN_DOCUMENT,
                "",
                Content.of(Objects.toString(refused.getResponseBody(), "").getBytes(UTF_8)));
        return new Reply(refused.getStatusCode(), false, Objects.requireNonNullElse(transfer.received(), text));
    }

    /** Sent unasked, as PI does: waiting for a challenge would send each document twice. */
    private @Nullable String basicLogin() {
        String method = Objects.toString(endpoint.getAuthMethod(), "Basic");
        if (endpoint.getAuthUsername() == null
                || endpoint.getAuthPassword() == null
                || endpoint.getAuthDomain() != null
                || !method.equalsIgnoreCase("Basic")) {
            return null;
        }
        String login = endpoint.getAuthUsername() + ":" + endpoint.getAuthPassword();
        return "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
    }
}
