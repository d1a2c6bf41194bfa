// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.host;

import io.xiheader.component.http.HttpCall;
import io.xiheader.content.Content;
import io.xiheader.internal.http.Chunks;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.input.ProxyInputStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A call on a server with blocking streams, such as a servlet container. */
public abstract class StreamCall implements HttpCall {
    private static final Logger LOG = LoggerFactory.getLogger(StreamCall.class);
    private static final long LINGER_NANOS = TimeUnit.SECONDS.toNanos(10);
    private static final long WAIT_TO_LINGER_MILLIS = 200;

    /** Discarding holds a thread, and slow senders who were refused must not get them all. */
    private static final Semaphore LINGERING = new Semaphore(16);

    private long received;
    private boolean ended;
    private boolean broken;
    private boolean cutOff;

    protected StreamCall() {}

    /** The server's stream of the request's body. */
    protected abstract InputStream request() throws IOException;

    /** Sends the status and the headers, and returns the stream for a body of that length. */
    protected abstract OutputStream begin(int status, Map<String, String> headers, long length) throws IOException;

    @Override
    public final InputStream body() throws IOException {
        return new ProxyInputStream(request()) {
            @Override
            protected void afterRead(int count) {
                received += Math.max(count, 0);
                ended |= count < 0;
            }

            @Override
            protected void handleIOException(IOException e) throws IOException {
                broken = true;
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
        if (!isRead() && !discardRequest()) {
            respondAndCutOff(status, headers, content);
            return;
        }
        try (OutputStream out = begin(status, headers, content.size())) {
            write(content, out);
        }
    }

    /**
     * For the host, after the handler. A failure is the one way to make these servers close a connection; otherwise a
     * thread would wait for the rest of the request.
     */
    public final void failIfCutOff() throws IOException {
        if (cutOff) {
            throw new IOException("Closing the connection from " + remoteAddress() + ", whose request did not end");
        }
    }

    private void respondAndCutOff(int status, Map<String, String> headers, Content content) throws IOException {
        cutOff = true;
        Map<String, String> closing = new HashMap<>(headers);
        closing.put("Connection", "close");
        // The JDK's server waits for the request when an answer is closed, or is empty.
        Content body = content.size() == 0 ? Content.of(new byte[] {'\n'}) : content;
        OutputStream out = begin(status, closing, body.size());
        write(body, out);
        out.flush();
    }

    private void write(Content content, OutputStream out) throws IOException {
        if (!method().equals("HEAD")) {
            try (InputStream in = content.open()) {
                in.transferTo(out);
            }
        }
    }

    private boolean isRead() {
        return ended
                || (header("Transfer-Encoding") == null
                        && Objects.toString(header("Content-Length"), Long.toString(received))
                                .equals(Long.toString(received)));
    }

    /** True if the request has ended. A sender who is cut off while it still sends may never see the answer. */
    private boolean discardRequest() {
        try {
            if (broken || !LINGERING.tryAcquire(WAIT_TO_LINGER_MILLIS, TimeUnit.MILLISECONDS)) {
                return false;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
        long start = System.nanoTime();
        try {
            InputStream rest = request();
            byte[] buffer = new byte[8192];
            int read = 0;
            while (read >= 0 && System.nanoTime() - start < LINGER_NANOS) {
                read = rest.read(buffer);
            }
            return read < 0;
        } catch (IOException e) {
            LOG.debug("The request from {} broke off", remoteAddress(), e);
            return false;
        } finally {
            LINGERING.release();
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
