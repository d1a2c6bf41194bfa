// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.host;

import io.xiheader.component.http.HttpHost;
import io.xiheader.component.http.HttpOptions;
import org.apache.camel.CamelContext;

/** Picks the HTTP server for an endpoint, and loads no optional class before it knows that it is there. */
public final class Hosts {
    private static final String VERTX = "org.apache.camel.component.platform.http.vertx.VertxPlatformHttpServer";
    private static final String PLATFORM = "org.apache.camel.component.platform.http.PlatformHttpComponent";

    private Hosts() {}

    public static HttpHost choose(CamelContext context, HttpOptions options) {
        boolean own =
                options.getHost() != null || options.getPort() != null || options.getSslContextParameters() != null;
        if (!own) {
            HttpHost provided = context.getRegistry().findSingleByType(HttpHost.class);
            if (provided != null) {
                return provided;
            }
            if (isPresent(PLATFORM) && PlatformHost.hasOtherEngine(context)) {
                return new PlatformHost(context);
            }
        }
        if (isPresent(VERTX) && isPresent(PLATFORM)) {
            return new VertxHost(context, options, own);
        }
        if (options.getSslContextParameters() != null) {
            throw new IllegalStateException(
                    "xiheader:server needs the dependency org.apache.camel:camel-platform-http-vertx for its option sslContextParameters");
        }
        return JdkHost.of(context, options);
    }

    private static boolean isPresent(String className) {
        try {
            Class.forName(className, false, Hosts.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException | LinkageError absent) {
            return false;
        }
    }
}
