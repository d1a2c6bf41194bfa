// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import java.util.OptionalInt;
import org.apache.camel.CamelContext;

/** The HTTP servers of {@code xiheader:server}. */
public final class HttpSteps {
    /** The component's side of this class. Applications do not implement it. */
    public interface Provider {
        HttpHost host(HttpOptions options);

        OptionalInt port();
    }

    private HttpSteps() {}

    /** The HTTP server that an {@code xiheader:server} with these options would use, for further paths. */
    public static HttpHost host(CamelContext context, HttpOptions options) {
        return providerOf(context).host(options);
    }

    /** The port on which the context's first started {@code xiheader:server} listens, if that is known. */
    public static OptionalInt port(CamelContext context) {
        return providerOf(context).port();
    }

    private static Provider providerOf(CamelContext context) {
        context.getComponent("xiheader"); // it registers the provider
        return context.getCamelContextExtension().getContextPlugin(Provider.class);
    }
}
