// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.security.cert.X509Certificate;
import java.util.Map;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.output.ProxyOutputStream;
import org.jspecify.annotations.Nullable;

/** A request to the JDK's server. Each wait for the peer is under the watch of {@link Stalls}. */
final class JdkCall extends StreamCall {
    private static final int NO_BODY = -1;

    private final HttpExchange exchange;
    private final Stalls stalls;

    JdkCall(HttpExchange exchange, Stalls stalls) {
        this.exchange = exchange;
        this.stalls = stalls;
    }

    @Override
    public String method() {
        return exchange.getRequestMethod();
    }

    @Override
    public String uri() {
        URI uri = exchange.getRequestURI();
        return uri.getRawQuery() == null ? uri.getRawPath() : uri.getRawPath() + "?" + uri.getRawQuery();
    }

    @Override
    public @Nullable String header(String name) {
        return exchange.getRequestHeaders().getFirst(name);
    }

    @Override
    public String remoteAddress() {
        return exchange.getRemoteAddress().getAddress().getHostAddress();
    }

    @Override
    public @Nullable X509Certificate clientCertificate() {
        return null;
    }

    @Override
    protected InputStream request() {
        return new ProxyInputStream(exchange.getRequestBody()) {
            @Override
            protected void beforeRead(int wanted) {
                stalls.begin();
            }

            @Override
            protected void afterRead(int read) {
                stalls.end();
            }

            @Override
            protected void handleIOException(IOException e) throws IOException {
                stalls.end();
                throw e;
            }
        };
    }

    @Override
    protected OutputStream begin(int status, Map<String, String> headers, long length) throws IOException {
        headers.forEach(exchange.getResponseHeaders()::set);
        stalls.begin();
        try {
            exchange.sendResponseHeaders(status, length == 0 || method().equals("HEAD") ? NO_BODY : length);
        } finally {
            stalls.end();
        }
        return new ProxyOutputStream(exchange.getResponseBody()) {
            @Override
            protected void beforeWrite(int length) {
                stalls.begin();
            }

            @Override
            protected void afterWrite(int length) {
                stalls.end();
            }

            @Override
            protected void handleIOException(IOException e) throws IOException {
                stalls.end();
                throw e;
            }

            @Override
            public void close() throws IOException {
                stalls.begin();
                try {
                    out.close();
                } finally {
                    stalls.end();
                }
            }
        };
    }
}
