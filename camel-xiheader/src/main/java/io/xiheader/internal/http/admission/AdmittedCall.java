// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.admission;

import io.xiheader.component.http.HttpCall;
import io.xiheader.content.Content;
import io.xiheader.internal.intake.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.security.cert.X509Certificate;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request that holds one of the server's slots. Its body must come at the least rate. */
public final class AdmittedCall implements HttpCall, AutoCloseable {
    private final HttpCall call;
    private final RequestSlots.Slot slot;
    private final int minDataRate;
    private final long idleMillis;
    private @Nullable Thread waiting;
    private boolean gone;

    AdmittedCall(HttpCall call, RequestSlots.Slot slot, int minDataRate, long idleMillis) {
        this.call = call;
        this.slot = slot;
        this.minDataRate = minDataRate;
        this.idleMillis = idleMillis;
    }

    /**
     * Runs a synchronous call on this thread, and interrupts it if its caller hangs up.
     *
     * @param operation names the calls that are likely to hang together, such as those of one interface
     * @throws Refusal if calls have their share of the slots; the work has not begun then
     */
    public void runSynchronous(String operation, Runnable work) {
        slot.becomeCall(operation);
        synchronized (this) {
            waiting = Thread.currentThread();
        }
        try {
            call.onHangUp(this::interrupt);
            work.run();
        } finally {
            synchronized (this) {
                waiting = null;
                if (gone) {
                    Thread.interrupted(); // it must not hit the clean-up
                }
            }
        }
    }

    private synchronized void interrupt() {
        if (waiting != null) {
            gone = true;
            waiting.interrupt();
        }
    }

    /** Whether the caller hung up while its synchronous call ran. */
    public synchronized boolean wasAbandoned() {
        return gone;
    }

    @Override
    public InputStream body() throws IOException {
        return minDataRate == 0 ? call.body() : new PacedInputStream(call.body(), minDataRate, idleMillis);
    }

    @Override
    public String method() {
        return call.method();
    }

    @Override
    public String uri() {
        return call.uri();
    }

    @Override
    public @Nullable String header(String name) {
        return call.header(name);
    }

    @Override
    public String remoteAddress() {
        return call.remoteAddress();
    }

    @Override
    public @Nullable X509Certificate clientCertificate() {
        return call.clientCertificate();
    }

    @Override
    public void respond(int status, Map<String, String> headers, Content body) throws IOException {
        call.respond(status, headers, body);
    }

    @Override
    public void close() {
        slot.release();
    }
}
