// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.internal.format.xi.Samples;
import io.xiheader.internal.http.host.HttpPaths;
import io.xiheader.internal.http.host.JdkHost;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.camel.CamelContext;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JdkHostTest {
    private static final String LOGIN = Camels.basic("erp:secret");

    @RegisterExtension
    final Camels camels = new Camels();

    private final List<String> received = new CopyOnWriteArrayList<>();
    private CamelContext context;
    private HttpHost host;
    private String url;

    @BeforeEach
    void start() throws Exception {
        HttpOptions options = new HttpOptions();
        options.setPort(0);
        options.setIdleTimeout(1500);
        context = camels.create();
        host = JdkHost.of(context, options);
        context.getRegistry().bind("host", host);
        Camels.start(
                context,
                routes -> routes.from("xiheader:server?username=erp&password=secret")
                        .routeId("in")
                        .process(exchange -> received.add(exchange.getMessage().getBody(String.class))));
        url = Camels.url(context);
    }

    @Test
    void takesAMessageWithOrWithoutAFinalSlash() throws Exception {
        assertThat(post(url + "?type=entry")).isEqualTo(200);
        assertThat(post(url + "/")).isEqualTo(200);
        assertThat(post(url + "/other")).isEqualTo(404);
        assertThat(received).containsExactly(Samples.PAYLOAD, Samples.PAYLOAD);
    }

    @Test
    void aSenderOfALargeMessageLearnsThatItNeedsALogin() throws Exception {
        assertThat(Camels.post(url, new byte[20 << 20]).statusCode()).isEqualTo(401);
    }

    @Test
    void aStoppedRouteAsksForARetryUntilItStartsAgain() throws Exception {
        context.getRouteController().stopRoute("in");
        assertThat(post(url)).isEqualTo(503);

        context.getRouteController().startRoute("in");
        assertThat(post(url)).isEqualTo(200);
    }

    @Test
    void listensAgainAfterARestart() throws Exception {
        context.stop();
        assertThat(host.port()).isZero();

        context.start();
        assertThat(post(Camels.url(context))).isEqualTo(200);
    }

    @Test
    void aPathHasOneHandler() {
        assertThatThrownBy(() -> host.serve("/sap/xi/engine", call -> {})).hasMessageContaining("served already");
    }

    @Test
    void aSubtreeEndsAtASlash() throws Exception {
        host.serve("/tree/*", HttpPaths.UNAVAILABLE);
        String root = "http://127.0.0.1:" + host.port();

        assertThat(List.of(post(root + "/tree"), post(root + "/tree/a/b"), post(root + "/trees")))
                .containsExactly(503, 503, 404);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Host: x\r\n", "Host: x\r\nContent-Length: 100\r\n\r\nhalf"})
    void aSenderThatStallsIsCutOff(String rest) throws Exception {
        try (Socket sender = new Socket(InetAddress.getLoopbackAddress(), host.port())) {
            sender.setSoTimeout(30_000);
            sender.getOutputStream()
                    .write(("POST /sap/xi/engine HTTP/1.1\r\nAuthorization: " + LOGIN + "\r\n" + rest).getBytes(UTF_8));

            assertThat(sender.getInputStream()).isEmpty();
        }
        assertThat(received).isEmpty();
    }

    private static int post(String url) throws Exception {
        return Camels.post(url, Samples.order(), "Authorization", LOGIN).statusCode();
    }
}
