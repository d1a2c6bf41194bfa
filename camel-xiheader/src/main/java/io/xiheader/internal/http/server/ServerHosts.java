// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.server;

import io.xiheader.component.http.HttpHost;
import io.xiheader.component.http.HttpOptions;
import io.xiheader.component.http.HttpSteps;
import io.xiheader.internal.http.host.Hosts;
import java.util.OptionalInt;
import org.apache.camel.CamelContext;

/** Implements {@link HttpSteps}, which cannot call the server directly without a cycle between their packages. */
public record ServerHosts(CamelContext context) implements HttpSteps.Provider {
    @Override
    public HttpHost host(HttpOptions options) {
        return Hosts.choose(context, options);
    }

    @Override
    public OptionalInt port() {
        return context.getRoutes().stream()
                .map(route -> route.getConsumer() instanceof XiServer server && server.isStarted() ? server.port() : 0)
                .mapToInt(Integer::intValue)
                .filter(port -> port > 0)
                .findFirst();
    }
}
