// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.client;

import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.component.http.XiTransportException;
import io.xiheader.content.Content;
import io.xiheader.format.xi.XiFormatException;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.format.xi.WireMessage;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.internal.format.xi.XiReader;
import io.xiheader.internal.http.Chunks;
import io.xiheader.internal.text.Causes;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import org.apache.camel.util.IOHelper;
import org.jspecify.annotations.Nullable;

/** One HTTP call. Its deadline covers the answer's body too, which the JDK's own time-out does not. */
final class Post implements Flow.Subscriber<List<ByteBuffer>>, AutoCloseable {
    private final long timeoutMillis;
    private final long deadline;
    private final Chunks answer;
    private final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();
    private final List<InputStream> opened = new CopyOnWriteArrayList<>();
    private volatile boolean complete;
    private @Nullable Future<?> sending;
    private int status;

    /** The message is null if the answer has no body. */
    record Reply(int status, @Nullable XiMessage message) {}

    Post(long timeoutMillis) {
        this.timeoutMillis = timeoutMillis;
        this.deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(timeoutMillis);
        this.answer = new Chunks(count -> subscription.join().request(count), this::millisLeft);
    }

    Reply send(HttpClient http, ClientAddress target, WireMessage wire, XiReader reader, Spool spool)
            throws IOException {
        HttpRequest.Builder request = HttpRequest.newBuilder(target.uri())
                .header("Content-Type", wire.contentType())
                .header("SOAPAction", "\"http://sap.com/xi/XI/Message/30\"")
                .header("User-Agent", "camel-xiheader")
                .POST(body(wire.content()));
        if (target.authorization() != null) {
            request.header("Authorization", target.authorization());
        }
        try {
            var future = http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofPublisher());
            sending = future;
            var response = future.get(millisLeft(), TimeUnit.MILLISECONDS);
            status = response.statusCode();
            response.body().subscribe(this);
            PushbackInputStream in = new PushbackInputStream(answer);
            int first = in.read();
            while (Character.isWhitespace(first)) {
                first = in.read();
            }
            if (first < 0) {
                return new Reply(status, null);
            }
            in.unread(first);
            XiMessage message = reader.read(
                    in, response.headers().firstValue("Content-Type").orElse(null), spool);
            in.transferTo(OutputStream.nullOutputStream()); // only then is the connection used again
            return new Reply(status, message);
        } catch (XiFormatException e) {
            throw AnswerCheck.ofUnreadable(status, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure(e);
        } catch (ExecutionException | TimeoutException | Chunks.Broken e) {
            throw failure(e);
        }
    }

    private HttpRequest.BodyPublisher body(Content content) throws IOException {
        if (content.size() <= Spool.MEMORY_BUDGET) {
            return HttpRequest.BodyPublishers.ofByteArray(content.toBytes());
        }
        Supplier<InputStream> open = () -> {
            try {
                InputStream in = content.open();
                opened.add(in);
                return in;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
        return HttpRequest.BodyPublishers.fromPublisher(HttpRequest.BodyPublishers.ofInputStream(open), content.size());
    }

    private XiTransportException failure(Exception e) {
        Predicate<Class<?>> is = type -> Causes.include(e, type);
        if (is.test(ConnectException.class) || is.test(HttpConnectTimeoutException.class)) {
            return new XiTransportException(Prospect.RECEIVER_DOWN, "The receiver cannot be reached", status, e);
        }
        if (is.test(TimeoutException.class)) {
            return new XiTransportException(
                    Prospect.RECEIVER_DOWN, "The receiver did not answer within " + timeoutMillis + " ms", status, e);
        }
        if (is.test(SSLException.class)) {
            return new XiTransportException(
                    Prospect.RECEIVER_DOWN,
                    "TLS with the receiver failed. Check the certificates of both sides",
                    status,
                    e);
        }
        String what = is.test(InterruptedException.class)
                ? "The call was interrupted"
                : "The connection broke before the receiver's answer was complete";
        return new XiTransportException(Prospect.RETRY, what, status, e);
    }

    private long millisLeft() {
        return TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime());
    }

    @Override
    public void onSubscribe(Flow.Subscription given) {
        subscription.complete(given);
        given.request(Chunks.WINDOW);
    }

    @Override
    public void onNext(List<ByteBuffer> buffers) {
        answer.add(buffers);
    }

    @Override
    public void onError(Throwable failure) {
        answer.end(failure);
    }

    @Override
    public void onComplete() {
        complete = true;
        answer.end(null);
    }

    /** Gives up the connection unless the call ended in good order. */
    @Override
    public void close() {
        if (!complete && sending != null) {
            sending.cancel(true);
            var unused = subscription.thenAccept(Flow.Subscription::cancel);
        }
        opened.forEach(IOHelper::close);
    }
}
