// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.host;

import io.vertx.ext.web.Route;
import io.vertx.ext.web.RoutingContext;
import io.xiheader.component.http.HttpCall;
import io.xiheader.component.http.HttpHost;
import io.xiheader.component.http.HttpOptions;
import java.io.Closeable;
import java.util.Comparator;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpRouter;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpServer;
import org.jspecify.annotations.Nullable;

/**
 * Serves on the router of a Vert.x {@code platform-http} server: the application's, or else one of our own. A consumer
 * of that component would take in the body before the login is checked, and share twenty threads with all others.
 */
final class VertxHost implements HttpHost {

    private static final String STOPPED = "xiheader.stopped";

    private final CamelContext context;
    private final HttpOptions options;
    private final @Nullable OwnVertxServer own;

    VertxHost(CamelContext context, HttpOptions options, boolean wantsOwn) {
        this.context = context;
        this.options = options;
        boolean applicationHasOne = applicationRouter(context).isPresent()
                || context.hasServices(VertxPlatformHttpServer.class).stream()
                        .anyMatch(server -> !(server instanceof OwnVertxServer));
        this.own = wantsOwn || !applicationHasOne ? OwnVertxServer.of(context, options, !applicationHasOne) : null;
    }

    private static Optional<VertxPlatformHttpRouter> applicationRouter(CamelContext context) {
        return context.getRegistry().findByType(VertxPlatformHttpRouter.class).stream()
                .filter(router -> !(router.getServer() instanceof OwnVertxServer))
                .min(Comparator.comparing(VertxPlatformHttpRouter::isManagementServer));
    }

    private VertxPlatformHttpRouter router() {
        return own != null
                ? own.router()
                : applicationRouter(context)
                        .orElseThrow(
                                () -> new IllegalStateException("The application's HTTP server has not been started"));
    }

    @Override
    public int port() {
        VertxPlatformHttpServer server = router().getServer();
        return server == null ? 0 : server.getPort();
    }

    @Override
    public Closeable serve(String path, Consumer<HttpCall> handler) throws Exception {
        VertxPlatformHttpRouter router = router();
        router.getRoutes().stream()
                .filter(route -> path.equals(route.getMetadata(STOPPED)))
                .forEach(Route::remove);
        if (router.getRoutes().stream().anyMatch(route -> route.isExactPath() && path.equals(route.getPath()))) {
            throw ServerSetup.pathTaken(path);
        }

        ExecutorService threads =
                context.getExecutorServiceManager().newThreadPool(this, "XiServer", ServerSetup.threads(options));
        Route route = router.route(path).handler(request -> dispatch(request, threads, handler));
        Closeable stop = () -> {
            // A sender tries again after a 503, but gives up after a 404.
            router.route(path)
                    .putMetadata(STOPPED, path)
                    .handler(request -> unavailable(request, new VertxCall(request, options.getIdleTimeout())));
            route.remove();
            context.getExecutorServiceManager().shutdownNow(threads);
        };
        try {
            if (own != null) {
                own.listen(options.getIdleTimeout());
            }
        } catch (Exception e) {
            stop.close();
            throw e;
        }
        return stop;
    }

    private void dispatch(RoutingContext request, ExecutorService threads, Consumer<HttpCall> handler) {
        VertxCall call = new VertxCall(request, options.getIdleTimeout());
        try {
            threads.execute(() -> {
                try {
                    handler.accept(call);
                } finally {
                    call.finish();
                }
            });
        } catch (RejectedExecutionException busy) {
            unavailable(request, call);
        }
    }

    private static void unavailable(RoutingContext request, VertxCall call) {
        request.response().setStatusCode(503).putHeader("Retry-After", "1").end();
        call.finish();
    }
}
