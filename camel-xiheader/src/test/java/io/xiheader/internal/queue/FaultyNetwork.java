// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** A proxy on loopback in front of a test's PostgreSQL or HTTP server. It delays, holds back or cuts what passes. */
public final class FaultyNetwork implements AutoCloseable {
    private static final byte[] END = {};

    public final AtomicInteger roundTrips = new AtomicInteger();
    public final AtomicLong bytesSent = new AtomicLong();

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final String url;
    private final int serverPort;
    private final long delay;

    private volatile boolean losingAnswers;

    // Guarded by this.
    private long allowance = Long.MAX_VALUE;
    private boolean holding;

    public FaultyNetwork(String url, Duration roundTrip) throws IOException {
        this.url = url;
        this.serverPort = URI.create(url.replaceFirst("^jdbc:", "")).getPort();
        this.delay = roundTrip.toNanos() / 2;
        spawn(() -> {
            while (true) {
                connect(listener.accept());
            }
        });
    }

    /** The same store through this network. */
    public String url() {
        return url.replace(":" + serverPort + "/", ":" + listener.getLocalPort() + "/");
    }

    /** Lets so many more bytes reach the server, and holds back the rest. */
    public synchronized void holdAfter(long bytes) {
        allowance = bytes;
        notifyAll();
    }

    /** Lets requests through, and drops what the server sends back. */
    public void loseAnswers() {
        losingAnswers = true;
    }

    public synchronized boolean isHolding() {
        return holding;
    }

    public synchronized void release() {
        allowance = Long.MAX_VALUE;
        holding = false;
        losingAnswers = false;
        notifyAll();
    }

    /** Ends all connections, and loses what is on its way. */
    public void cut() {
        List.copyOf(sockets).forEach(this::close);
    }

    @Override
    public void close() throws IOException {
        listener.close();
        cut();
        release();
    }

    private void connect(Socket client) {
        sockets.add(client);
        try {
            Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
            sockets.add(server);
            AtomicBoolean asked = new AtomicBoolean();
            relay(client, server, true, asked);
            relay(server, client, false, asked);
        } catch (IOException databaseIsDown) {
            close(client);
        }
    }

    private void relay(Socket from, Socket to, boolean toServer, AtomicBoolean asked) throws IOException {
        to.setTcpNoDelay(true);
        BlockingQueue<Packet> underWay = new LinkedBlockingQueue<>(16);
        spawn(() -> {
            byte[] buffer = new byte[1 << 16];
            try {
                for (int count; (count = from.getInputStream().read(buffer)) > 0; ) {
                    if (asked.getAndSet(toServer) && !toServer) {
                        roundTrips.incrementAndGet();
                    }
                    bytesSent.addAndGet(toServer ? count : 0);
                    underWay.put(new Packet(System.nanoTime() + delay, Arrays.copyOf(buffer, count)));
                }
            } finally {
                underWay.put(new Packet(0, END));
            }
        });
        spawn(() -> {
            try {
                for (Packet packet = underWay.take(); packet.bytes.length > 0; packet = underWay.take()) {
                    TimeUnit.NANOSECONDS.sleep(packet.due - System.nanoTime());
                    for (int sent = 0, count; sent < packet.bytes.length; sent += count) {
                        count = toServer ? admit(packet.bytes.length - sent) : packet.bytes.length;
                        if (toServer || !losingAnswers) {
                            to.getOutputStream().write(packet.bytes, sent, count);
                        }
                    }
                }
            } finally {
                close(from);
                close(to);
                underWay.clear();
            }
        });
    }

    private synchronized int admit(int wanted) throws InterruptedException {
        while (allowance == 0) {
            holding = true;
            wait();
        }
        int count = (int) Math.min(wanted, allowance);
        allowance -= count;
        return count;
    }

    private void close(Socket socket) {
        sockets.remove(socket);
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void spawn(Job job) {
        Thread thread = new Thread(() -> {
            try {
                job.run();
            } catch (IOException | InterruptedException closed) {
                // A closed socket is how each job ends.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    private interface Job {
        void run() throws IOException, InterruptedException;
    }

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Packet(long due, byte[] bytes) {}
}
