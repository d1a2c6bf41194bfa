// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.receiver;

import io.xiheader.content.Content;
import io.xiheader.content.Part;
import io.xiheader.internal.message.Bodies;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.StreamCache;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.hc.client5.http.classic.ExecChain;
import org.apache.hc.client5.http.classic.ExecChainHandler;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.core5.concurrent.Cancellable;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.io.entity.AbstractHttpEntity;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/**
 * One call inside camel-http's client. It adds what that lacks: a blocked socket knows no interrupt and no time limit
 * for writing, and an answer would be held in memory whole.
 */
final class Transfer {
    /** camel-http calls on the sender's thread, and passes nothing of the exchange to its client. */
    private static final ThreadLocal<@Nullable Transfer> CURRENT = new ThreadLocal<>();

    private static final int MAX_ERROR_BODY = 1 << 20;
    private static final Executor SOON = CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS, Runnable::run);

    /** The silence is for how long nothing may move; 0 for no limit. */
    record Settings(
            long connectMillis,
            long silenceMillis,
            long maxAnswerSize,
            @Nullable String authorization) {
        @Override
        public String toString() {
            return "Settings"; // without the login
        }
    }

    private final Endpoint endpoint;
    private final Settings settings;
    private final Exchange exchange;
    private final Thread caller = Thread.currentThread();
    private volatile long lastMove;
    private volatile boolean ended;
    private volatile boolean stalled;
    private boolean begun;
    private @Nullable Part received;

    Transfer(Endpoint endpoint, Settings settings, Exchange exchange) {
        this.endpoint = endpoint;
        this.settings = settings;
        this.exchange = exchange;
    }

    /** The work's first request through the endpoint becomes this transfer. */
    void during(Runnable work) {
        Transfer outer = CURRENT.get();
        CURRENT.set(this);
        try {
            work.run();
        } finally {
            CURRENT.set(outer);
        }
    }

    /** The answer's body, if one came. */
    @Nullable
    Part received() {
        return received;
    }

    /** For this endpoint's client. Other calls on the thread, such as an interceptor's, must not get its login. */
    static ExecChainHandler interceptorOf(Endpoint endpoint) {
        return (request, scope, chain) -> {
            Transfer transfer = CURRENT.get();
            return transfer == null || transfer.begun || !transfer.endpoint.equals(endpoint)
                    ? chain.proceed(request, scope)
                    : transfer.run(request, scope, chain);
        };
    }

    private ClassicHttpResponse run(ClassicHttpRequest request, ExecChain.Scope scope, ExecChain chain)
            throws IOException, HttpException {
        begun = true;
        configure(request, scope);
        lastMove = System.nanoTime();
        if (scope.originalRequest instanceof Cancellable call) {
            SOON.execute(() -> watch(call));
        }
        try {
            ClassicHttpResponse response = chain.proceed(request, scope);
            takeIn(response, scope);
            return response;
        } catch (IOException e) {
            scope.execRuntime.discardEndpoint();
            throw stalled ? new SocketTimeoutException("Nothing moved for " + settings.silenceMillis + " ms") : e;
        } finally {
            ended = true;
        }
    }

    @SuppressWarnings("deprecation") // the other place for a connect timeout is the pool, which is camel-http's
    private void configure(ClassicHttpRequest request, ExecChain.Scope scope) throws IOException {
        RequestConfig.Builder config = RequestConfig.copy(scope.clientContext.getRequestConfigOrDefault())
                .setConnectTimeout(Timeout.ofMilliseconds(settings.connectMillis))
                .setResponseTimeout(Timeout.ofMilliseconds(settings.silenceMillis));
        if (settings.authorization != null && !request.containsHeader("Authorization")) {
            request.setHeader("Authorization", settings.authorization);
            config.setTargetPreferredAuthSchemes(List.of()); // or a refused password would be sent once more
        }
        scope.clientContext.setRequestConfig(config.build());
        HttpEntity entity = request.getEntity();
        if (entity != null
                && !entity.isRepeatable()
                && entity.getContentEncoding() == null
                && exchange.getIn().getBody() instanceof StreamCache) {
            request.setEntity(new ContentEntity(Bodies.of(exchange.getIn()), entity.getContentType()));
        }
    }

    private void takeIn(ClassicHttpResponse response, ExecChain.Scope scope) throws IOException {
        HttpEntity entity = response.getEntity();
        if (entity == null) {
            received = Part.of(Part.MAIN_DOCUMENT, "", Content.EMPTY);
            return;
        }
        boolean success = response.getCode() < 300;
        long limit = success ? settings.maxAnswerSize : MAX_ERROR_BODY;
        InputStream in = moving(entity.getContent());
        Content body = Bodies.spool(exchange)
                .add(BoundedInputStream.builder()
                        .setInputStream(in)
                        .setMaxCount(limit)
                        .get());
        if (in.read() < 0) {
            in.close();
        } else if (success) {
            throw new IOException("The answer is larger than " + limit + " bytes, the limit set by maxMessageSize");
        } else {
            scope.execRuntime.discardEndpoint(); // closing the stream would read the rest
        }
        received = Part.of(Part.MAIN_DOCUMENT, Objects.toString(entity.getContentType(), ""), body);
        response.setEntity(new ContentEntity(body, entity.getContentType()));
    }

    private void watch(Cancellable call) {
        if (ended) {
            return;
        }
        long silence = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - lastMove);
        stalled = settings.silenceMillis > 0 && silence > settings.silenceMillis;
        if (stalled || caller.isInterrupted()) {
            call.cancel();
        } else {
            SOON.execute(() -> watch(call));
        }
    }

    private InputStream moving(InputStream in) {
        return new ProxyInputStream(in) {
            @Override
            protected void afterRead(int count) {
                lastMove = System.nanoTime();
            }
        };
    }

    /** Has a length, which many receivers demand, and can be sent again. */
    private final class ContentEntity extends AbstractHttpEntity {
        private final Content content;

        ContentEntity(Content content, @Nullable String type) {
            super(type, null);
            this.content = content;
        }

        @Override
        public InputStream getContent() throws IOException {
            return moving(content.open());
        }

        @Override
        public long getContentLength() {
            return content.size();
        }

        @Override
        public boolean isRepeatable() {
            return true;
        }

        @Override
        public boolean isStreaming() {
            return false;
        }

        @Override
        public void close() {
            // The content is the exchange's.
        }
    }
}
