// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** A TCP proxy that cuts requests in the middle and drops answers, at seeded random. */
final class CuttingProxy implements AutoCloseable {
    final AtomicInteger cutRequests = new AtomicInteger();
    final AtomicInteger droppedAnswers = new AtomicInteger();

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final Random random = new Random(7);

    CuttingProxy(int targetPort) throws IOException {
        threads.execute(() -> {
            try {
                while (true) {
                    Socket client = listener.accept();
                    Socket server = new Socket(InetAddress.getLoopbackAddress(), targetPort);
                    sockets.addAll(List.of(client, server));
                    threads.execute(() -> pump(client, server, true));
                    threads.execute(() -> pump(server, client, false));
                }
            } catch (IOException closed) {
                // the test is over
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    private void pump(Socket from, Socket to, boolean request) {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[8192];
            for (int count = from.getInputStream().read(buffer);
                    count > 0;
                    count = from.getInputStream().read(buffer)) {
                if (random.nextInt(100) < (request ? 8 : 15)) {
                    to.getOutputStream().write(buffer, 0, request ? random.nextInt(count) : 0);
                    (request ? cutRequests : droppedAnswers).incrementAndGet();
                    return;
                }
                to.getOutputStream().write(buffer, 0, count);
            }
        } catch (IOException closed) {
            // the other direction was cut
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
        threads.shutdownNow();
    }
}
