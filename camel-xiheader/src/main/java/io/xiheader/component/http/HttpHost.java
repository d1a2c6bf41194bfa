// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import java.io.Closeable;
import java.util.function.Consumer;

/**
 * An HTTP server on which {@code xiheader:server} takes requests. A bean of this type in Camel's registry is used in
 * place of {@code platform-http}, whose servlet engine takes in a whole request before a consumer sees it.
 */
public interface HttpHost {
    /**
     * Hands requests of any method for this path, with or without a final slash, to the handler until the result is
     * closed. A path that ends in {@code /*} stands for itself and all below it. The handler blocks until it has
     * answered.
     */
    Closeable serve(String path, Consumer<HttpCall> handler) throws Exception;

    /** The port that the server listens on, or 0 if that is unknown. */
    default int port() {
        return 0;
    }
}
