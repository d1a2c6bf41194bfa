// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.host;

import io.xiheader.component.http.HttpCall;
import io.xiheader.content.Content;
import io.xiheader.internal.http.Chunks;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.input.ProxyInputStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A call on a server with blocking streams, such as a servlet container. */
public abstract class StreamCall implements HttpCall {
    private static final Logger LOG = LoggerFactory.getLogger(StreamCall.class);
    private static final long LINGER_NANOS = TimeUnit.SECONDS.toNanos(10);

    protected StreamCall() {}

    /** The server's stream of the request's body. */
    protected abstract InputStream request() throws IOException;

    /** Sends the status and the headers, and returns the stream for a body of that length. */
    protected abstract OutputStream begin(int status, Map<String, String> headers, long length) throws IOException;

    @Override
    public final InputStream body() throws IOException {
        return new ProxyInputStream(request()) {
            @Override
            protected void handleIOException(IOException e) throws IOException {
                throw new Chunks.Broken(e);
            }

            @Override
            public void close() {
                // The server does, once the rest has been discarded.
            }
        };
    }

    @Override
    public final void respond(int status, Map<String, String> headers, Content content) throws IOException {
        discardRequest();
        try (OutputStream out = begin(status, headers, content.size());
                InputStream in = content.open()) {
            if (!method().equals("HEAD")) {
                in.transferTo(out);
            }
        }
    }

    // These servers cut off a sender whose body is unread, and it then never sees the answer.
    private void discardRequest() {
        long start = System.nanoTime();
        try {
            InputStream rest = request();
            byte[] buffer = new byte[8192];
            int read = 0;
            while (read >= 0 && System.nanoTime() - start < LINGER_NANOS) {
                read = rest.read(buffer);
            }
        } catch (IOException e) {
            LOG.debug("The request from {} broke off", remoteAddress(), e);
        }
    }

    static void unavailable(HttpCall call) {
        try {
            call.respond(503, Map.of("Retry-After", "1"), Content.EMPTY);
        } catch (IOException e) {
            LOG.debug("The answer did not reach {}", call.remoteAddress(), e);
        }
    }
}
