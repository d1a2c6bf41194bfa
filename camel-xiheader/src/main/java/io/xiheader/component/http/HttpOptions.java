// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriParams;

/** The options of the XI protocol. Each one's label names the steps that take it. */
@UriParams
public class HttpOptions implements Cloneable {
    @UriParam(label = "consumer,server", defaultValue = "8080", description = "The port of the server.")
    private int port = 8080;

    /** What a new server, read or write endpoint starts with, if these are the component's options. */
    public HttpOptions copy() {
        try {
            return (HttpOptions) super.clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** What a new client endpoint starts with. The server's login is never the client's. */
    public HttpOptions copyForClient() {
        return copy();
    }

    public int getPort() {
        return port;
    }

    public void setPort(int port) {
        this.port = port;
    }
}
