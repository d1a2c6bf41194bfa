// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.host;

import io.netty.handler.ssl.ApplicationProtocolConfig;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.IdentityCipherSuiteFilter;
import io.netty.handler.ssl.JdkSslContext;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.JdkSSLEngineOptions;
import io.vertx.core.net.KeyCertOptions;
import io.vertx.core.spi.tls.SslContextFactory;
import io.xiheader.component.http.HttpOptions;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509KeyManager;
import org.apache.camel.CamelContext;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpRouter;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpServer;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpServerConfiguration;
import org.apache.camel.support.jsse.SSLContextParameters;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The {@code platform-http} server that {@code xiheader:server} starts for itself. Its router exists from the moment
 * the consumer is made, so that other consumers find it in whatever order the routes start. It listens from the first
 * XI route's start until the context stops.
 */
final class OwnVertxServer extends VertxPlatformHttpServer {
    private static final Logger LOG = LoggerFactory.getLogger(OwnVertxServer.class);
    /** The last resort, for a request of another route on this server that never ends. */
    private static final int IDLE_MINUTES = 60;

    private static final long WAIT_SECONDS = 30;

    private final String host;
    private final int port;
    private final int number;
    private final @Nullable SSLContextParameters tls;
    private volatile @Nullable HttpServer listening;

    private OwnVertxServer(String host, int port, int number, @Nullable SSLContextParameters tls) {
        super(configuration(host, number));
        this.host = host;
        this.port = port;
        this.number = number;
        this.tls = tls;
    }

    // The configured port only names the router. Consumers of platform-http fall back on the one named 0.
    private static VertxPlatformHttpServerConfiguration configuration(String host, int number) {
        VertxPlatformHttpServerConfiguration configuration = new VertxPlatformHttpServerConfiguration();
        configuration.setBindHost(host);
        configuration.setBindPort(-number);
        configuration.getBodyHandler().setHandleFileUploads(false);
        return configuration;
    }

    /** The context's server on the options' host and port, which is made if there is none. */
    static synchronized OwnVertxServer of(CamelContext context, HttpOptions options, boolean mayBeShared) {
        String host = ServerSetup.host(options);
        int port = ServerSetup.port(options);
        Set<OwnVertxServer> servers = context.hasServices(OwnVertxServer.class);
        for (OwnVertxServer server : servers) {
            if (server.host.equals(host) && server.port == port) {
                if (!Objects.equals(server.tls, options.getSslContextParameters())) {
                    throw new IllegalArgumentException(
                            "Two servers on port " + port + " differ in their sslContextParameters");
                }
                server.start();
                return server;
            }
        }
        OwnVertxServer server = new OwnVertxServer(
                host, port, servers.size() + (mayBeShared ? 0 : 1), options.getSslContextParameters());
        try {
            server.setCamelContext(context);
            context.addService(server, true, true);
            server.start();
        } catch (Exception e) {
            throw RuntimeCamelException.wrapRuntimeException(e);
        }
        return server;
    }

    VertxPlatformHttpRouter router() {
        return VertxPlatformHttpRouter.lookup(
                getCamelContext(), VertxPlatformHttpRouter.getRouterNameFromPort(-number));
    }

    synchronized void listen(long idleMillis) throws Exception {
        if (listening != null) {
            return;
        }
        HttpServerOptions options = new HttpServerOptions()
                .setHttp2ClearTextEnabled(false)
                .setIdleTimeout(IDLE_MINUTES)
                .setIdleTimeoutUnit(TimeUnit.MINUTES);
        if (tls != null) {
            secure(options, tls);
        }
        IdleConnections idle = new IdleConnections(getVertx(), idleMillis);
        VertxPlatformHttpRouter router = router();
        try {
            listening = VertxCall.await(
                    getVertx()
                            .createHttpServer(options)
                            .connectionHandler(idle::opened)
                            .requestHandler(request -> {
                                idle.began(request);
                                router.handle(request);
                            })
                            .listen(port, host),
                    TimeUnit.SECONDS.toMillis(WAIT_SECONDS));
        } catch (IOException e) {
            throw new IOException("Cannot listen on " + host + ":" + port + ": " + e.getMessage(), e);
        }
        LOG.info("XI server listens on {}://{}:{}", tls == null ? "http" : "https", host, getPort());
    }

    // Camel's own set-up takes only the key stores, and so would never ask for a client certificate.
    private void secure(HttpServerOptions options, SSLContextParameters parameters) throws Exception {
        if (parameters.getKeyManagers() == null) {
            throw new IllegalArgumentException(
                    "The server's sslContextParameters need keyManagers with its certificate");
        }
        SSLContext context = parameters.createSSLContext(getCamelContext());
        SSLEngine model = context.createSSLEngine();
        ClientAuth wanted = model.getWantClientAuth() ? ClientAuth.OPTIONAL : ClientAuth.NONE;
        JdkSslContext netty = new JdkSslContext(
                context,
                false,
                List.of(model.getEnabledCipherSuites()),
                IdentityCipherSuiteFilter.INSTANCE,
                ApplicationProtocolConfig.DISABLED,
                model.getNeedClientAuth() ? ClientAuth.REQUIRE : wanted,
                model.getEnabledProtocols(),
                false);
        options.setSsl(true)
                .setKeyCertOptions(KeyCertOptions.wrap(
                        (X509KeyManager) parameters.getKeyManagers().createKeyManagers()[0]))
                .setEnabledSecureTransportProtocols(Set.of(model.getEnabledProtocols()))
                .setSslEngineOptions(new GivenContext(netty));
    }

    @Override
    protected void startServer() {
        // Camel calls this too early: listen() opens the port when the first XI route starts.
    }

    @Override
    protected synchronized void stopServer() {
        HttpServer server = listening;
        listening = null;
        if (server != null) {
            close(server.close());
        }
    }

    @Override
    protected void stopVertx() {
        if (getVertx() != null && lookupVertx() == null) {
            close(getVertx().close());
        }
        setVertx(null);
    }

    private static void close(io.vertx.core.Future<Void> closing) {
        try {
            VertxCall.await(closing, TimeUnit.SECONDS.toMillis(WAIT_SECONDS));
        } catch (IOException e) {
            LOG.warn("The XI server did not stop cleanly", e);
        }
    }

    @Override
    public @Nullable HttpServer getServer() {
        return listening;
    }

    @Override
    public int getPort() {
        HttpServer server = listening;
        return server == null ? port : server.actualPort();
    }

    private static final class GivenContext extends JdkSSLEngineOptions {
        private final JdkSslContext context;

        GivenContext(JdkSslContext context) {
            this.context = context;
        }

        @Override
        public SslContextFactory sslContextFactory() {
            return () -> context;
        }

        @Override
        public JdkSSLEngineOptions copy() {
            return this;
        }
    }
}
