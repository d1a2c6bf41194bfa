// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import static io.xiheader.component.http.Camels.answer;
import static io.xiheader.component.http.Camels.post;
import static io.xiheader.component.http.Camels.start;
import static io.xiheader.component.http.Camels.url;
import static io.xiheader.internal.format.xi.Samples.ID;
import static io.xiheader.internal.format.xi.Samples.PAYLOAD;
import static io.xiheader.internal.format.xi.Samples.order;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiException;
import io.xiheader.format.xi.Ack;
import io.xiheader.format.xi.Envelope;
import io.xiheader.header.MessageId;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.format.xi.XiReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** SHOP sends to a first engine, which copies the message to AUDIT and, through a second engine, to ERP. */
class RequestedAcknowledgmentsTest {
    @TempDir
    Path folder;

    @RegisterExtension
    final Camels camels = new Camels();

    private final List<Envelope> atShop = new CopyOnWriteArrayList<>();
    private final List<String> atErp = new CopyOnWriteArrayList<>();
    private HttpServer shop;
    private CamelContext first;
    private CamelContext second;

    @BeforeEach
    void startAll() throws Exception {
        shop = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        shop.createContext("/", call -> {
            atShop.add(XiReader.DEFAULT
                    .read(call.getRequestBody(), null, new Spool())
                    .envelope());
            call.sendResponseHeaders(202, -1);
            call.close();
        });
        shop.start();
        second = engine("second", """
                senders: [{service: SHOP, ackTo: BACK}]
                receivers: [{service: ERP, endpoint: "direct:erp"}, {service: BACK, endpoint: "direct:back"}]
                """);
        first = engine("first", """
                senders: [{service: SHOP, ackTo: SHOP}]
                receivers:
                  - {service: SHOP, endpoint: "xiheader:client:http://127.0.0.1:%d/"}
                  - {service: ERP, endpoint: "xiheader:client:%s"}
                  - {service: AUDIT, endpoint: "direct:audit"}
                routing: [{name: all, match: {senderService: SHOP}, rules: [{to: [ERP, AUDIT]}]}]
                """.formatted(shop.getAddress().getPort(), url(second)));
        second.setVariable("first", url(first));
    }

    @AfterEach
    void stopShop() {
        shop.stop(0);
    }

    @ParameterizedTest
    @CsvSource({
        "SystemAckRequested,           OK,    SystemAck AUDIT;SystemAck ERP",
        "ApplicationAckRequested,      OK,    ApplicationAck ERP",
        "ApplicationErrorAckRequested, Error, ApplicationError ERP",
        "SystemErrorAckRequested,      fail,  SystemError ERP",
        "ApplicationAckRequested,      Error, ''",
        "ApplicationErrorAckRequested, OK,    ''",
        "SystemErrorAckRequested,      OK,    ''",
        "NoneRequested,                Error, ''"
    })
    void theSenderGetsWhatItAskedForAndNoMoreUnderTheIdThatItKnows(String flag, String outcome, String expected)
            throws Exception {
        List<String> wanted = expected.isEmpty() ? List.of() : List.of(expected.split(";", -1));
        String message = order().replace(PAYLOAD, outcome)
                .replace("<x:ReliableMessaging>", "<x:ReliableMessaging " + flag + "='true'>");

        assertThat(answer(post(url(first), message)).envelope().ack()).isEqualTo(Ack.OK);

        await().atMost(Duration.ofSeconds(30))
                .pollDelay(Duration.ZERO)
                .during(Duration.ofMillis(300))
                .until(() -> !atErp.isEmpty() && atShop.size() >= wanted.size());
        assertThat(atShop)
                .extracting(
                        ack -> ack.header().messageClass() + " " + ack.header().sender())
                .containsExactlyInAnyOrderElementsOf(wanted);
        assertThat(atShop).allSatisfy(ack -> {
            assertThat(ack.header().refToMessageId()).contains(MessageId.parse(ID));
            assertThat(ack.ack().status()).isEqualTo(outcome.equals("OK") ? Ack.Status.OK : Ack.Status.ERROR);
            assertThat(ack.hops()).isNotEmpty();
        });
    }

    private CamelContext engine(String name, String rules) throws Exception {
        CamelContext context = camels.create();
        XiHeaderComponent.of(context)
                .setRules("file:" + Files.writeString(folder.resolve(name + ".yaml"), "version: 1\n" + rules));
        XiHeaderComponent.of(context).setDataDirectory(folder.resolve(name).toString());
        return start(context, r -> {
            r.errorHandler(r.noErrorHandler());
            r.from("direct:audit").stop();
            r.from("direct:back").toD("xiheader:client:${variable.global:first}");
            r.from("direct:erp").process(this::erp);
            r.from("xiheader:server?port=0&anonymous=true")
                    .to("xiheader:determine")
                    .to("xiheader:queue:main");
            r.from("xiheader:queue:main").to("xiheader:deliver");
        });
    }

    private void erp(Exchange exchange) {
        String outcome = exchange.getMessage().getBody(String.class);
        atErp.add(outcome);
        if (outcome.equals("fail")) {
            throw new XiException(XiException.Prospect.PERMANENT, "No such customer");
        }
        exchange.getMessage().setHeader(XiHeaderConstants.APPLICATION_ACK, outcome);
    }
}
