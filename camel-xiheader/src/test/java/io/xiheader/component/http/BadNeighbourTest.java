// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.internal.format.xi.Samples;
import io.xiheader.internal.http.host.JdkHost;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.builder.LambdaRouteBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.util.IOHelper;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Senders and receivers that hang or crawl must not take the server from the others. */
class BadNeighbourTest {
    private static final String SHOP = Camels.basic("shop:secret");
    private static final String ANONYMOUS = "";
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    enum Host {
        VERTX,
        JDK
    }

    @RegisterExtension
    final Camels camels = new Camels();

    @TempDir
    Path data;

    private final List<Socket> sockets = new ArrayList<>();
    private final CountDownLatch release = new CountDownLatch(1);
    private final AtomicInteger hanging = new AtomicInteger();
    private CamelContext context;

    @AfterEach
    void hangUp() {
        release.countDown();
        sockets.forEach(IOHelper::close);
        context.stop();
    }

    @ParameterizedTest
    @EnumSource
    void hangingCallsLeaveRoomForMessagesAndForOtherCalls(Host host) throws Exception {
        start(host, 60_000, false, this::hangingRoute);

        for (int i = 0; i < 7 * 32; i++) {
            int before = hanging.get();
            Socket caller = send(SHOP, call("Hang" + i % 7));
            await().pollInterval(Duration.ofMillis(1))
                    .until(() ->
                            hanging.get() > before || caller.getInputStream().available() > 0);
        }

        assertThat(hanging.get()).isBetween(100, 150);
        assertThat(status(sockets.get(sockets.size() - 1))).isEqualTo(503);
        assertThat(status(send(SHOP, Samples.order()))).isEqualTo(200);
        assertThat(status(send(SHOP, call("Healthy")))).isEqualTo(200);

        release.countDown();
        await().until(() -> status(send(SHOP, call("Hang0"))) == 200);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCallWhoseCallerHasGoneIsEndedAtItsReceiver(boolean throughQueue) throws Exception {
        try (ServerSocket receiver = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String client = "xiheader:client:http://127.0.0.1:" + receiver.getLocalPort() + "/xi";
            start(Host.VERTX, 60_000, false, r -> {
                r.from("xiheader:server").to(throughQueue ? "xiheader:queue:calls" : client);
                r.from("xiheader:queue:calls").to(client);
            });
            Socket caller = send(SHOP, call("Hang"));
            try (Socket passedOn = receiver.accept()) {
                assertThat(passedOn.getInputStream().read()).isEqualTo('P');

                caller.close();

                expectClosed(passedOn);
            }
        }
        await().until(() -> context.getInflightRepository().size() == 0);
    }

    @ParameterizedTest
    @EnumSource
    void slowUploadsOfOneLoginLeaveRoomForAnother(Host host) throws Exception {
        start(host, 60_000, true, this::hangingRoute);

        for (int i = 0; i < 240; i++) {
            upload(ANONYMOUS);
        }

        await().atMost(PATIENCE).ignoreExceptions().until(() -> status(send(ANONYMOUS, Samples.order())) == 503);
        await().atMost(Duration.ofSeconds(8))
                .ignoreExceptions()
                .until(() -> status(send(SHOP, Samples.order())) == 200);
    }

    @ParameterizedTest
    @EnumSource
    void slowUploadsWithoutALoginHoldNoSlots(Host host) throws Exception {
        start(host, 60_000, false, this::hangingRoute);

        for (int i = 0; i < 320; i++) {
            upload(ANONYMOUS);
        }

        await().atMost(Duration.ofSeconds(8))
                .ignoreExceptions()
                .until(() -> status(send(SHOP, Samples.order())) == 200);
    }

    @ParameterizedTest
    @EnumSource
    void aRequestThatTricklesGivesUpItsSlot(Host host) throws Exception {
        start(host, 1500, false, this::hangingRoute);
        Socket slow = upload(SHOP);

        await().atMost(PATIENCE)
                .until(() -> !trickle(slow) || slow.getInputStream().available() > 0);

        assertThat(status(slow)).isEqualTo(500);
    }

    @ParameterizedTest
    @EnumSource
    void aHeadThatTricklesIsCutOffAndALongCallIsNot(Host host) throws Exception {
        start(host, 1500, false, this::hangingRoute);
        Socket caller = send(SHOP, call("Hang"));
        await().until(() -> hanging.get() == 1);
        Socket slow = connect("POST /sap/xi/engine HTTP/1.1\r\nX-Slow: ");

        await().atMost(PATIENCE).until(() -> !trickle(slow));
        release.countDown();

        assertThat(status(caller)).isEqualTo(200);
    }

    @Test
    void aConnectionThatSendsNothingIsClosedBeforeAndAfterARequest() throws Exception {
        start(Host.VERTX, 1500, false, this::hangingRoute);
        Socket used = send(SHOP, Samples.order());
        assertThat(status(used)).isEqualTo(200);

        expectClosed(connect(""));
        expectClosed(used);
    }

    private void hangingRoute(RouteBuilder routes) {
        routes.from("xiheader:server").process(this::hangIfAsked);
    }

    private void hangIfAsked(Exchange exchange) throws InterruptedException {
        if (exchange.getMessage()
                .getHeader("CamelXiInterface", "", String.class)
                .startsWith("Hang")) {
            hanging.incrementAndGet();
            release.await();
        }
    }

    private void start(Host host, long idleMillis, boolean alsoAnonymous, LambdaRouteBuilder routes) throws Exception {
        context = camels.create();
        XiHeaderComponent.of(context).setDataDirectory(data.toString());
        HttpOptions options = XiHeaderComponent.of(context).getHttp();
        options.setUsername("shop");
        options.setPassword("secret");
        options.setAnonymous(alsoAnonymous);
        options.setIdleTimeout(idleMillis);
        options.setPort(0);
        if (host == Host.JDK) {
            context.getRegistry().bind("host", JdkHost.of(context, options));
            options.setPort(null);
        }
        Camels.start(context, routes);
    }

    private static String call(String name) {
        return Samples.order()
                .replace("ExactlyOnce", "BestEffort")
                .replaceFirst(">\\w+</x:Interface>", ">" + name + "</x:Interface>");
    }

    private Socket send(String login, String message) throws IOException {
        return connect(head(login, message.getBytes(UTF_8).length) + message);
    }

    private Socket upload(String login) throws IOException {
        return connect(head(login, 50_000) + "--LINE\r\n\r\n");
    }

    private static String head(String login, int length) {
        return "POST /sap/xi/engine HTTP/1.1\r\nHost: x\r\nContent-Type: " + Samples.TYPE + "\r\nContent-Length: "
                + length + (login.isEmpty() ? "" : "\r\nAuthorization: " + login) + "\r\n\r\n";
    }

    private Socket connect(String text) throws IOException {
        Socket socket = new Socket(
                InetAddress.getLoopbackAddress(), HttpSteps.port(context).orElseThrow());
        sockets.add(socket);
        socket.setSoTimeout((int) PATIENCE.toMillis());
        socket.getOutputStream().write(text.getBytes(UTF_8));
        return socket;
    }

    /** Sends one more byte; false if the server has closed the connection. */
    private static boolean trickle(Socket socket) {
        try {
            socket.getOutputStream().write('x');
            return true;
        } catch (IOException closed) {
            return false;
        }
    }

    private static int status(Socket socket) throws IOException {
        return Integer.parseInt(new String(socket.getInputStream().readNBytes(12), UTF_8).substring(9));
    }

    private static void expectClosed(Socket socket) throws IOException {
        socket.setSoTimeout((int) PATIENCE.toMillis());
        socket.getInputStream().readAllBytes();
        assertThat(socket.getInputStream().read()).isEqualTo(-1);
    }
}
