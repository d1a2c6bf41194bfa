// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.client;

import io.xiheader.component.http.HttpOptions;
import java.io.IOException;
import java.net.http.HttpClient;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import org.apache.camel.CamelContext;
import org.apache.camel.support.jsse.SSLContextParameters;
import org.jspecify.annotations.Nullable;

/**
 * The HTTP client of all a context's {@code xiheader:client} steps that connect in the same way. It holds no login and
 * no cookie. Thread-safe.
 *
 * <p>The JDK has only a JVM-wide setting for idle connections, of 20 minutes in Java 17, which is longer than many
 * firewalls remember one. So the whole pool is replaced when its time to live is over.
 */
final class SharedClient {
    private static final Map<Settings, SharedClient> IN_USE = new HashMap<>();

    private final Settings settings;
    private final HttpClient.Builder builder;
    private int users;
    private @Nullable ConnectionPool current;

    private record Settings(
            CamelContext context, @Nullable SSLContextParameters tls, long connectTimeout, long timeToLive) {}

    private SharedClient(Settings settings) throws GeneralSecurityException, IOException {
        this.settings = settings;
        this.builder = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .followRedirects(HttpClient.Redirect.NEVER)
                .connectTimeout(Duration.ofMillis(settings.connectTimeout));
        if (settings.tls != null) {
            SSLContext tls = settings.tls.createSSLContext(settings.context);
            SSLEngine model = tls.createSSLEngine(); // Camel puts protocols and cipher suites on each engine
            builder.sslContext(tls)
                    .sslParameters(new SSLParameters(model.getEnabledCipherSuites(), model.getEnabledProtocols()));
        }
    }

    /** The client for these options. Each call needs its {@link #release}. */
    static SharedClient acquire(CamelContext context, HttpOptions options)
            throws GeneralSecurityException, IOException {
        Settings settings = new Settings(
                context,
                options.getSslContextParameters(),
                options.getConnectTimeout(),
                options.getConnectionTimeToLive());
        synchronized (IN_USE) {
            SharedClient client = IN_USE.get(settings);
            if (client == null) {
                client = new SharedClient(settings);
                IN_USE.put(settings, client);
            }
            client.users++;
            return client;
        }
    }

    void release() {
        synchronized (IN_USE) {
            if (--users > 0) {
                return;
            }
            IN_USE.remove(settings);
        }
        retire();
    }

    /** The pool for one call, which must leave it afterwards. */
    synchronized ConnectionPool enter() {
        if (current == null || !current.enter()) {
            ConnectionPool fresh = new ConnectionPool(builder, settings.context.getExecutorServiceManager());
            current = fresh;
            CompletableFuture.delayedExecutor(settings.timeToLive, TimeUnit.MILLISECONDS, Runnable::run)
                    .execute(fresh::retire);
        }
        return current;
    }

    private synchronized void retire() {
        if (current != null) {
            current.retire();
        }
    }
}
