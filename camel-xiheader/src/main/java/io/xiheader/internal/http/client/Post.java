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
import io.xiheader.internal.http.ContentEncoding;
import io.xiheader.internal.text.Causes;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpHeaders;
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
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.zip.ZipException;
import javax.net.ssl.SSLException;
import org.apache.camel.util.IOHelper;
import org.jspecify.annotations.Nullable;

/** One HTTP call. Its deadline covers the answer's body too, which the JDK's own time-out does not. */
final class Post implements Flow.Subscriber<List<ByteBuffer>>, AutoCloseable {
    /** Bytes before and after the message that are passed over. */
    private static final int MAX_PADDING = 64 << 10;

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

    Reply send(HttpClient http, ClientAddress target, Cookies cookies, WireMessage wire, XiReader reader, Spool spool)
            throws IOException {
        HttpRequest.Builder request = HttpRequest.newBuilder(target.uri())
                .header("Content-Type", wire.contentType())
                .header("SOAPAction", "\"http://sap.com/xi/XI/Message/30\"")
                .header("User-Agent", "camel-xiheader")
                .POST(body(wire.content()));
        if (target.authorization() != null) {
            request.header("Authorization", target.authorization());
        }
        String session = cookies.header();
        if (!session.isEmpty()) {
            request.header("Cookie", session);
        }
        try {
            var future = http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofPublisher());
            sending = future;
            var response = future.get(millisLeft(), TimeUnit.MILLISECONDS);
            status = response.statusCode();
            response.body().subscribe(this);
            cookies.update(status, response.headers().allValues("Set-Cookie"));
            if (status == 400 && !session.isEmpty()) {
                // That is how an ABAP system answers a cookie whose session has timed out.
                throw new XiTransportException(
                        Prospect.RETRY,
                        "The receiver answered with HTTP status 400. The next try goes without its cookies",
                        status,
                        null);
            }
            return new Reply(status, read(response.headers(), reader, spool));
        } catch (XiFormatException e) {
            throw AnswerCheck.ofUnreadable(status, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure(e);
        } catch (ExecutionException | TimeoutException | Chunks.Broken e) {
            throw failure(e);
        }
    }

    private @Nullable XiMessage read(HttpHeaders headers, XiReader reader, Spool spool) throws IOException {
        PushbackInputStream raw = new PushbackInputStream(answer);
        if (!skipWhile(raw, next -> false)) {
            return null;
        }
        String encoding = headers.firstValue("Content-Encoding").orElse("");
        try (PushbackInputStream in =
                new PushbackInputStream(ContentEncoding.decoded(encoding, raw).orElseThrow(ZipException::new))) {
            if (!skipWhile(in, Character::isWhitespace)) {
                return null;
            }
            XiMessage message =
                    reader.read(in, headers.firstValue("Content-Type").orElse(null), spool);
            // A compressed body ends with its checksum, and only a connection that is read to its end is used again.
            byte[] unused = in.readNBytes(MAX_PADDING);
            unused = raw.readNBytes(MAX_PADDING);
            return message;
        } catch (ZipException | EOFException e) {
            throw new XiTransportException(
                    Statuses.isDown(status) ? Prospect.RECEIVER_DOWN : Prospect.RETRY,
                    "The receiver's answer is cut off, or not compressed with gzip or deflate as its Content-Encoding says",
                    status,
                    e);
        }
    }

    /** False if the stream has ended. */
    private static boolean skipWhile(PushbackInputStream in, IntPredicate skipped) throws IOException {
        int next = in.read();
        for (int count = 0; next >= 0 && skipped.test(next) && count < MAX_PADDING; count++) {
            next = in.read();
        }
        if (next >= 0) {
            in.unread(next);
        }
        return next >= 0;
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

    /** The answer's status, or 0 if none has come. */
    int status() {
        return status;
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
