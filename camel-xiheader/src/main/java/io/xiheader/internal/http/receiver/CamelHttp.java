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
import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.component.http.HttpClientConfigurer;
import org.apache.camel.component.http.HttpEndpoint;
import org.apache.camel.http.base.HttpOperationFailedException;
import org.apache.hc.client5.http.classic.HttpClient;
import org.apache.hc.client5.http.config.Configurable;
import org.apache.hc.client5.http.impl.classic.HttpClientBuilder;
import org.jspecify.annotations.Nullable;

/** What is particular to camel-http. The endpoint keeps its URI and options, so that patterns for it still match. */
final class CamelHttp {
    /** camel-http's default for connecting and for a silent socket. An endpoint that sets another time keeps it. */
    private static final long DEFAULT_TIMEOUT = 180_000;

    private static final String INTERCEPTOR = "xiheader";
    private static final Set<HttpClientBuilder> PREPARED =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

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
        prepareClient(endpoint);
    }

    /** A client that a route has had built lacks our settings, so later producers get a new one. */
    private static void prepareClient(HttpEndpoint endpoint) {
        HttpClientBuilder builder = endpoint.getClientBuilder();
        synchronized (builder) {
            if (!PREPARED.add(builder)) {
                return;
            }
            // Transfer leaves calls of others alone.
            builder.addExecInterceptorFirst(INTERCEPTOR, Transfer.interceptorOf(endpoint));
            builder.disableAutomaticRetries();
            HttpClient earlier = earlierClient(endpoint);
            if (earlier instanceof Configurable old) {
                endpoint.setHttpClient(null);
                // Clients of one builder share its request settings. Any other client is the user's own, and stays.
                if (!(endpoint.getHttpClient() instanceof Configurable fresh
                        && Objects.equals(fresh.getConfig(), old.getConfig()))) {
                    endpoint.setHttpClient(earlier);
                }
            }
        }
    }

    /** Null if the endpoint had no client yet. Its getter would build one, so a configurer notes whether that happens. */
    private static @Nullable HttpClient earlierClient(HttpEndpoint endpoint) {
        HttpClientConfigurer own = endpoint.getHttpClientConfigurer();
        boolean[] built = {false};
        endpoint.setHttpClientConfigurer(builder -> {
            built[0] = true;
            if (own != null) {
                own.configureHttpClient(builder);
            }
        });
        try {
            HttpClient client = endpoint.getHttpClient();
            return built[0] ? null : client;
        } finally {
            endpoint.setHttpClientConfigurer(own);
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
