// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.client;

import java.net.http.HttpClient;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import org.apache.camel.spi.ExecutorServiceManager;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One JDK client with its connections and threads. Once retired it takes no calls, and closes after its last one. */
final class ConnectionPool {
    private static final Logger LOG = LoggerFactory.getLogger(ConnectionPool.class);

    private final ExecutorServiceManager pools;
    private final ExecutorService threads;
    private final HttpClient http;
    private final @Nullable Thread selector;
    private int calls = 1;
    private boolean retired;

    /** The call that makes a pool has entered it. */
    ConnectionPool(HttpClient.Builder builder, ExecutorServiceManager pools) {
        this.pools = pools;
        this.threads = pools.newCachedThreadPool(this, "XiClient");
        this.http = builder.executor(threads).build();
        this.selector = http instanceof AutoCloseable ? null : selectorOf(http);
    }

    // Before Java 21 a client has no close(), but closes its connections when its one thread is interrupted. That
    // thread is in its maker's group, and has the number that ends the client's toString().
    private static @Nullable Thread selectorOf(HttpClient http) {
        String name = http.toString().replaceFirst(".*\\((\\d+)\\)$", "HttpClient-$1-SelectorManager");
        Thread[] group = new Thread[2 * Thread.activeCount() + 16];
        Thread.enumerate(group);
        return Arrays.stream(group)
                .filter(Objects::nonNull)
                .filter(thread -> thread.getName().equals(name))
                .findFirst()
                .orElse(null);
    }

    HttpClient http() {
        return http;
    }

    /** False if the pool is retired. */
    synchronized boolean enter() {
        if (!retired) {
            calls++;
        }
        return !retired;
    }

    synchronized void leave() {
        if (--calls == 0 && retired) {
            closeSoon();
        }
    }

    synchronized void retire() {
        if (!retired && calls == 0) {
            closeSoon();
        }
        retired = true;
    }

    // On a thread of its own, since close() waits for cancelled calls to unwind.
    private void closeSoon() {
        pools.newThread("XiClientClose", this::close).start();
    }

    private void close() {
        try {
            if (http instanceof AutoCloseable closeable) {
                closeable.close();
            } else if (selector != null) {
                selector.interrupt();
                selector.join();
            }
        } catch (Exception e) {
            LOG.warn("The connections to XI receivers did not close cleanly", e);
        } finally {
            pools.shutdown(threads);
        }
    }
}
