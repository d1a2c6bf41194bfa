// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.routes;

import io.xiheader.component.adapter.SourceRoutes;
import io.xiheader.component.http.HttpOptions;
import io.xiheader.internal.http.login.Password;
import io.xiheader.routing.Sender;
import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;

/**
 * The routes of {@code xiheader run} and of the Spring Boot starter. They take messages from the server and from the
 * rules' sources, and determine, queue and deliver them.
 */
public final class StandardRoutes extends RouteBuilder {
    /** The id of the route that takes messages from the queue. */
    public static final String DELIVERY = "xiheader-deliver";

    private static final String ACCEPT = "direct:xiheader-accept";
    private static final String QUEUE = "xiheader:queue:main";

    private final List<Sender> senders;
    private final boolean withServer;

    public StandardRoutes(List<Sender> senders, boolean withServer) {
        this.senders = senders;
        this.withServer = withServer;
    }

    /** Gives a server without any login a random one, and tells whether it did. The caller shows it to the user. */
    public static boolean makeUpLogin(HttpOptions http) {
        boolean needed = http.getUsername() == null && http.getLoginsFile() == null && !http.isAnonymous();
        if (needed) {
            http.setUsername("sender");
            http.setPassword(Password.random());
        }
        return needed;
    }

    @Override
    public void configure() {
        // The server, the sources and the queue report their failures themselves, in a line and without a stack trace.
        errorHandler(noErrorHandler());

        // In this order, so that the server starts last and stops first.
        from(QUEUE).routeId(DELIVERY).to("xiheader:deliver");
        from(ACCEPT)
                .routeId("xiheader-accept")
                .routePolicy(new HandedInRefusals())
                .to("xiheader:determine")
                .to(QUEUE);
        if (withServer) {
            from("xiheader:server").routeId("xiheader-server").to(ACCEPT);
        }
    }

    @Override
    public void addRoutesToCamelContext(CamelContext camel) throws Exception {
        super.addRoutesToCamelContext(camel);
        camel.addRoutes(new SourceRoutes(senders, ACCEPT));
    }
}
