// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import io.xiheader.component.exchange.XiEngine;
import java.util.Map;
import org.apache.camel.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.Processor;

/** Makes the server and the client. Loading this class needs no optional dependency. */
@SuppressWarnings("DoNotCallSuggester")
public final class HttpSteps {
    private HttpSteps() {}

    /** The path is empty where the URI names none. */
    public static Consumer server(
            Endpoint endpoint, Processor route, XiEngine engine, String path, HttpOptions options) {
        throw new UnsupportedOperationException();
    }

    /** The query holds the URI's parameters that are not the client's options. A service is started and stopped. */
    public static Processor client(XiEngine engine, String url, Map<String, Object> query, HttpOptions options) {
        throw new UnsupportedOperationException();
    }
}
