// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.host;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.HttpVersion;
import io.vertx.ext.web.RoutingContext;
import io.xiheader.component.http.HttpCall;
import io.xiheader.content.Content;
import io.xiheader.internal.http.Chunks;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.security.cert.X509Certificate;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/** A Vert.x request for a thread that may block. It is made on the event loop, and touches the request only there. */
final class VertxCall implements HttpCall {
    private static final long LINGER_MILLIS = 30_000;
    private static final int CHUNK = 64 << 10;

    /** Such an answer leaves at once, however slow its reader is. Waiting for that would cost two thread switches. */
    private static final int FITS_ANY_SOCKET = 2 << 10;

    private final HttpServerRequest request;
    private final Context loop;
    private final long idleMillis;
    private final Chunks body;
    private final CompletableFuture<Boolean> hungUp = new CompletableFuture<>();
    private volatile boolean ended;
    private volatile boolean closing;

    VertxCall(RoutingContext routing, long idleMillis) {
        this.request = routing.request();
        this.loop = routing.vertx().getOrCreateContext();
        this.idleMillis = idleMillis;
        this.body = new Chunks(count -> loop.runOnContext(now -> request.fetch(count)), () -> idleMillis);
        routing.addEndHandler(outcome -> {
            if (outcome.failed()) {
                hungUp.complete(true);
            }
        });
        if (request.isEnded()) {
            // A handler of the application has read it.
            ended = true;
            Buffer read = routing.body().buffer();
            if (read != null) {
                body.add(ByteBuffer.wrap(read.getBytes()));
            }
            body.end(null);
            return;
        }
        request.pause()
                .handler(chunk -> body.add(ByteBuffer.wrap(chunk.getBytes())))
                .exceptionHandler(body::end)
                .endHandler(end -> {
                    ended = true;
                    body.end(null);
                })
                .fetch(Chunks.WINDOW);
    }

    @Override
    public String method() {
        return request.method().name();
    }

    @Override
    public String uri() {
        return request.query() == null ? request.path() : request.path() + "?" + request.query();
    }

    @Override
    public @Nullable String header(String name) {
        return request.getHeader(name);
    }

    @Override
    public String remoteAddress() {
        return String.valueOf(request.remoteAddress());
    }

    @Override
    public @Nullable X509Certificate clientCertificate() {
        SSLSession session = request.sslSession();
        try {
            return session != null && session.getPeerCertificates()[0] instanceof X509Certificate certificate
                    ? certificate
                    : null;
        } catch (SSLPeerUnverifiedException none) {
            return null;
        }
    }

    @Override
    public InputStream body() {
        if (expectsContinue()) {
            loop.runOnContext(now -> request.response().writeContinue());
        }
        return body;
    }

    @Override
    public void onHangUp(Runnable action) {
        var unused = hungUp.thenRun(action);
    }

    private boolean expectsContinue() {
        return "100-continue".equalsIgnoreCase(header("Expect")) && request.version() != HttpVersion.HTTP_1_0;
    }

    @Override
    public void respond(int status, Map<String, String> headers, Content content) throws IOException {
        HttpServerResponse response = request.response();
        response.setStatusCode(status).putHeader("Content-Length", Long.toString(content.size()));
        headers.forEach(response::putHeader);
        if (!ended && expectsContinue()) {
            closing = true; // nobody can tell whether the body will still come
            response.putHeader("Connection", "close");
        }
        try (InputStream in = content.open()) {
            long left = content.size();
            for (; left > CHUNK; left -= CHUNK) {
                await(response.write(Buffer.buffer(in.readNBytes(CHUNK))), idleMillis);
            }
            Future<Void> sent = response.end(Buffer.buffer(in.readNBytes((int) left)));
            if (content.size() > FITS_ANY_SOCKET) {
                await(sent, idleMillis);
            }
        }
    }

    /** Discards what is left of the request for a while: a sender that is cut off at once never reads the answer. */
    void finish() {
        if (ended && !closing && request.response().ended()) {
            return;
        }
        loop.runOnContext(now -> {
            if (!request.response().ended() || (ended && closing)) {
                request.connection().close();
            } else if (!ended) {
                long timer = loop.owner()
                        .setTimer(LINGER_MILLIS, late -> request.connection().close());
                request.handler(discarded -> {})
                        .exceptionHandler(gone -> loop.owner().cancelTimer(timer))
                        .endHandler(end -> loop.owner().cancelTimer(timer))
                        .resume();
            }
        });
    }

    static <T> T await(Future<T> future, long millis) throws IOException {
        try {
            return future.toCompletionStage().toCompletableFuture().get(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        } catch (ExecutionException e) {
            throw new IOException(String.valueOf(e.getCause()), e.getCause());
        } catch (TimeoutException e) {
            throw new IOException("Nothing happened for " + millis + " ms", e);
        }
    }
}
