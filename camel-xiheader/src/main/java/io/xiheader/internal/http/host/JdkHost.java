// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.host;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.xiheader.component.http.HttpCall;
import io.xiheader.component.http.HttpHost;
import io.xiheader.component.http.HttpOptions;
import io.xiheader.content.Content;
import io.xiheader.internal.support.Periodic;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.spi.ExecutorServiceManager;
import org.apache.camel.spi.ThreadPoolProfile;
import org.apache.camel.support.service.ServiceSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The JDK's own HTTP server, for an application that has no other. It listens from the first path until the context stops. */
public final class JdkHost extends ServiceSupport implements HttpHost {
    private static final Logger LOG = LoggerFactory.getLogger(JdkHost.class);

    private static final long SWEEP_MILLIS = 250;

    private final ExecutorServiceManager pools;
    private final InetSocketAddress address;
    private final ThreadPoolProfile profile;
    private final Stalls stalls;
    private final HttpPaths paths = new HttpPaths();
    private volatile @Nullable Running running;

    private record Running(HttpServer server, ExecutorService threads, ScheduledExecutorService sweeper) {}

    private JdkHost(CamelContext context, InetSocketAddress address, HttpOptions options) {
        this.pools = context.getExecutorServiceManager();
        this.address = address;
        this.profile = ServerSetup.threads(options);
        this.stalls = new Stalls(options.getIdleTimeout());
    }

    /** The context's server on the options' host and port, which is made if there is none. */
    public static synchronized HttpHost of(CamelContext context, HttpOptions options) {
        InetSocketAddress address = new InetSocketAddress(ServerSetup.host(options), ServerSetup.port(options));
        for (JdkHost host : context.hasServices(JdkHost.class)) {
            if (host.address.equals(address)) {
                return host;
            }
        }
        JdkHost host = new JdkHost(context, address, options);
        try {
            context.addService(host, true, true);
        } catch (Exception e) {
            throw RuntimeCamelException.wrapRuntimeException(e);
        }
        return host;
    }

    @Override
    public synchronized Closeable serve(String path, Consumer<HttpCall> handler) throws IOException {
        start();
        Closeable served = paths.add(path, handler);
        if (running == null) {
            try {
                running = listen();
            } catch (IOException e) {
                served.close();
                throw new IOException(
                        "Cannot listen on " + address.getHostString() + ":" + address.getPort() + ": " + e.getMessage(),
                        e);
            }
            LOG.info("XI server listens on http://{}:{}", address.getHostString(), port());
        }
        return served;
    }

    @Override
    public int port() {
        Running now = running;
        return now == null ? 0 : now.server().getAddress().getPort();
    }

    private Running listen() throws IOException {
        // The JDK has no other switch for this. Without it, each answer waits 40 ms for the sender's TCP stack.
        System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
        HttpServer server = HttpServer.create(address, profile.getMaxPoolSize());
        ExecutorService threads = pools.newThreadPool(this, "XiServer", profile);
        ScheduledExecutorService sweeper = pools.newSingleThreadScheduledExecutor(this, "XiStalls");
        Periodic.schedule(sweeper, "Ending stalled requests", Duration.ofMillis(SWEEP_MILLIS), stalls::sweep);
        server.setExecutor(request -> threads.execute(() -> {
            stalls.begin(); // the server reads the request's head on this thread
            try {
                request.run();
            } finally {
                stalls.end();
            }
        }));
        server.createContext("/", this::handle);
        server.start();
        return new Running(server, threads, sweeper);
    }

    private void handle(HttpExchange exchange) throws IOException {
        stalls.end();
        JdkCall call = new JdkCall(exchange, stalls);
        Optional<Consumer<HttpCall>> handler =
                paths.find(exchange.getRequestURI().getPath());
        if (handler.isPresent()) {
            handler.get().accept(call);
        } else {
            call.respond(404, Map.of(), Content.EMPTY);
        }
        call.failIfCutOff();
        stalls.begin();
        exchange.close();
    }

    @Override
    protected void doStop() {
        Running was = running;
        running = null;
        if (was != null) {
            was.server().stop(0);
            pools.shutdownNow(was.threads());
            pools.shutdownNow(was.sweeper());
        }
    }
}
