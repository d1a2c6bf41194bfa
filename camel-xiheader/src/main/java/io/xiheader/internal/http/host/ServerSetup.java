// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.host;

import io.xiheader.component.http.HttpOptions;
import java.util.Objects;
import org.apache.camel.builder.ThreadPoolProfileBuilder;
import org.apache.camel.spi.ThreadPoolProfile;
import org.apache.camel.util.concurrent.ThreadPoolRejectedPolicy;

/** What the hosts on the JDK's server and on Vert.x have in common. */
final class ServerSetup {
    /** For the requests without a slot: those whose login is being checked, and those being refused. */
    private static final int SPARE_THREADS = 96;

    private ServerSetup() {}

    static String host(HttpOptions options) {
        return Objects.requireNonNullElse(options.getHost(), "127.0.0.1");
    }

    static int port(HttpOptions options) {
        return Objects.requireNonNullElse(options.getPort(), 8080);
    }

    /** A thread for each request. One too many is rejected, and does not wait. */
    static ThreadPoolProfile threads(HttpOptions options) {
        return new ThreadPoolProfileBuilder("XiServer")
                .poolSize(1)
                .maxPoolSize(options.getMaxConcurrentRequests() + SPARE_THREADS)
                .maxQueueSize(0)
                .rejectedPolicy(ThreadPoolRejectedPolicy.Abort)
                .build();
    }

    static IllegalStateException pathTaken(String path) {
        return new IllegalStateException(
                "The path " + path + " is served already; give each xiheader:server a path of its own");
    }
}
