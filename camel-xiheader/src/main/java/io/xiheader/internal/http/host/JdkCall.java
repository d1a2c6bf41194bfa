// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.host;

import com.sun.net.httpserver.HttpExchange;
import io.xiheader.internal.content.BulkInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.security.cert.X509Certificate;
import java.util.Map;
import org.apache.commons.io.function.IORunnable;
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
        InputStream in = exchange.getRequestBody();
        return new BulkInputStream() {
            @Override
            protected int readSome(byte[] into, int offset, int length) throws IOException {
                stalls.begin();
                try {
                    return in.read(into, offset, length);
                } finally {
                    stalls.end();
                }
            }
        };
    }

    @Override
    protected OutputStream begin(int status, Map<String, String> headers, long length) throws IOException {
        headers.forEach(exchange.getResponseHeaders()::set);
        watched(() -> exchange.sendResponseHeaders(status, length == 0 || method().equals("HEAD") ? NO_BODY : length));
        return new FilterOutputStream(exchange.getResponseBody()) {
            @Override
            public void write(byte[] bytes, int offset, int count) throws IOException {
                watched(() -> out.write(bytes, offset, count));
            }

            @Override
            public void flush() throws IOException {
                watched(out::flush);
            }

            @Override
            public void close() throws IOException {
                watched(out::close);
            }
        };
    }

    private void watched(IORunnable write) throws IOException {
        stalls.begin();
        try {
            write.run();
        } finally {
            stalls.end();
        }
    }
}
