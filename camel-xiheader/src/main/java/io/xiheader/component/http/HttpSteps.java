// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.http.client.ClientAddress;
import io.xiheader.internal.http.client.XiClient;
import io.xiheader.internal.http.host.Hosts;
import io.xiheader.internal.http.server.XiServer;
import java.util.Map;
import java.util.OptionalInt;
import org.apache.camel.CamelContext;
import org.apache.camel.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.Processor;

/** Makes the server and the client. Loading this class needs no optional dependency. */
public final class HttpSteps {
    private HttpSteps() {}

    /** The path is empty where the URI names none. */
    public static Consumer server(
            Endpoint endpoint, Processor route, XiEngine engine, String path, HttpOptions options) {
        return new XiServer(endpoint, route, engine, path, options);
    }

    /** The query holds the URI's parameters that are not the client's options. A service is started and stopped. */
    public static Processor client(XiEngine engine, String url, Map<String, Object> query, HttpOptions options) {
        return new XiClient(engine, ClientAddress.of(url, query, options), options);
    }

    /** The HTTP server that an {@code xiheader:server} with these options would use, for further paths. */
    public static HttpHost host(CamelContext context, HttpOptions options) {
        return Hosts.choose(context, options);
    }

    /** The port on which the context's first started {@code xiheader:server} listens, if that is known. */
    public static OptionalInt port(CamelContext context) {
        return context.getRoutes().stream()
                .map(route -> route.getConsumer() instanceof XiServer server && server.isStarted() ? server.port() : 0)
                .mapToInt(Integer::intValue)
                .filter(port -> port > 0)
                .findFirst();
    }
}
