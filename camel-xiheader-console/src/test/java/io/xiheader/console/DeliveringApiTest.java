// SPDX-License-Identifier: Apache-2.0
package io.xiheader.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.xiheader.header.QualityOfService;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.Status;
import java.util.concurrent.CountDownLatch;
import org.apache.camel.builder.RouteBuilder;
import org.junit.jupiter.api.Test;

class DeliveringApiTest extends InstallationTestSupport {
    private JsonNode newest(String status) throws Exception {
        return admin.get("messages?status=" + status).json().at("/messages/0");
    }

    @Test
    void aLastingCallItsCancelAndWhatItHoldsAreListed() throws Exception {
        CountDownLatch release = new CountDownLatch(1);
        String billing = site.context.getRoutes().stream()
                .filter(route -> route.getEndpoint().getEndpointUri().endsWith("billing"))
                .findAny()
                .orElseThrow()
                .getId();
        site.context.getRouteController().stopRoute(billing);
        site.context.removeRoute(billing);
        RouteBuilder.addRoutes(
                site.context, routes -> routes.from("direct:billing").process(call -> release.await()));
        for (int i = 0; i < 2; i++) {
            site.send(
                    Installation.header("SHOP", "Invoice_Out")
                            .qualityOfService(QualityOfService.EXACTLY_ONCE_IN_ORDER)
                            .queueId("Q"),
                    "<Invoice/>");
        }
        MessageSummary head = site.awaitStatus(Status.DELIVERING, 1).get(0);

        site.operator().cancel(MessageFilter.builder().number(head.number()).build(), "ann");

        assertThat(newest("delivering").get("deliveringSince").asText()).startsWith("20");
        assertThat(newest("delivering").get("cancelRequested").asBoolean()).isTrue();
        assertThat(newest("held").get("heldBy").asLong()).isEqualTo(head.number());
        release.countDown();
        site.awaitStatus(Status.DELIVERED, 2);
    }
}
