// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.host;

import io.vertx.core.Vertx;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Closes a server's connections that bring no whole request head within the idle time. Vert.x's own time-out would cut
 * off a long synchronous call, and a head that trickles in would get past it.
 */
final class IdleConnections {
    private static final long MAX_CHECK_MILLIS = 1000;

    private final Vertx vertx;
    private final long checkMillis;
    private final long limitNanos;
    private final Map<HttpConnection, Watch> watches = new ConcurrentHashMap<>();

    IdleConnections(Vertx vertx, long idleMillis) {
        this.vertx = vertx;
        this.checkMillis = Math.max(1, Math.min(MAX_CHECK_MILLIS, idleMillis / 10));
        // The end of a request and the end of the idle time are each noticed up to one check late.
        this.limitNanos = TimeUnit.MILLISECONDS.toNanos(idleMillis - 2 * checkMillis);
    }

    void opened(HttpConnection connection) {
        Watch watch = new Watch();
        watches.put(connection, watch);
        long timer = vertx.setPeriodic(checkMillis, id -> {
            if (watch.idleNanos() >= limitNanos) {
                connection.close();
            }
        });
        connection.closeHandler(closed -> {
            vertx.cancelTimer(timer);
            watches.remove(connection);
        });
    }

    void began(HttpServerRequest request) {
        Watch watch = watches.get(request.connection());
        if (watch != null) {
            watch.response = request.response();
        }
    }

    /** Used only on its connection's event loop. */
    private static final class Watch {
        private long busyAt = System.nanoTime();
        private @Nullable HttpServerResponse response;

        long idleNanos() {
            if (response != null) {
                busyAt = System.nanoTime();
                response = response.ended() ? null : response;
            }
            return System.nanoTime() - busyAt;
        }
    }
}
