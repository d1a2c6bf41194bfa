// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.xiheader.component.EngineTestSupport;
import io.xiheader.content.Documents;
import io.xiheader.format.xi.Envelope;
import io.xiheader.format.xi.XiError;
import io.xiheader.header.QualityOfService;
import io.xiheader.internal.format.xi.WireMessage;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.internal.format.xi.XiWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.junit.jupiter.api.Test;

class PassedOnErrorTest extends EngineTestSupport {
    @Test
    void aCallerGetsTheReceiversCodesThroughQueueAndDelivery() throws Exception {
        XiError error = XiError.of("XIProxy", "ABAP", "INTERFACE_SIGNATURE_ERROR", "no")
                .withParameters(List.of("http://example.org/ns"));
        byte[] fault = XiWriter.write(XiMessage.of(Envelope.fault("Client", error)))
                .content()
                .toBytes();
        HttpServer sap = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        sap.createContext("/", call -> {
            call.getRequestBody().readAllBytes();
            call.sendResponseHeaders(500, fault.length);
            call.getResponseBody().write(fault);
            call.close();
        });
        sap.start();
        try {
            start("""
                    receivers: [{service: SAP, endpoint: "xiheader:client:http://127.0.0.1:%d/"}]
                    routing: [{name: all, match: {}, rules: [{to: [SAP]}]}]
                    """.formatted(sap.getAddress().getPort()), routes -> {
                queued(routes);
                routes.from("xiheader:server?port=0&anonymous=true").to("direct:in");
            });
            WireMessage call = XiWriter.write(XiMessage.of(
                    from("SHOP", "Price")
                            .qualityOfService(QualityOfService.BEST_EFFORT)
                            .build()
                            .completed(),
                    Documents.NONE));

            XiError answered = Camels.answer(
                            Camels.post(Camels.url(context), call.content().toBytes()))
                    .envelope()
                    .error();

            assertThat(answered.code()).isEqualTo("INTERFACE_SIGNATURE_ERROR");
            assertThat(answered.parameters()).containsExactly("http://example.org/ns");
        } finally {
            sap.stop(0);
        }
    }
}
