// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import static io.xiheader.component.http.Camels.answer;
import static io.xiheader.component.http.Camels.post;
import static io.xiheader.component.http.Camels.url;
import static io.xiheader.internal.format.xi.Samples.PAYLOAD;
import static io.xiheader.internal.format.xi.Samples.order;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.EngineTestSupport;
import io.xiheader.internal.queue.FaultyNetwork;
import io.xiheader.internal.queue.PostgresServer;
import java.net.http.HttpResponse;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** What a sender sees over HTTP while the database is away. */
class StoreAwayIT extends EngineTestSupport {
    @Test
    void aStoppedDatabaseGives503AndTheNextTryIsDelivered() throws Exception {
        try (PostgresServer postgres = PostgresServer.start()) {
            serve(postgres.newStore());
            postgres.crash();
            assertUnavailable();

            postgres.startAgain();
            assertDelivered();
        }
    }

    @Test
    void aFrozenDatabaseGives503AndTheNextTryIsDelivered() throws Exception {
        try (FaultyNetwork network = new FaultyNetwork(PostgresServer.shared().newStore(), Duration.ZERO)) {
            serve(network.url());
            network.holdAfter(0);
            assertUnavailable();

            network.release();
            assertDelivered();
        }
    }

    private void serve(String store) throws Exception {
        component.setDataSource(PostgresServer.dataSource(store));
        start("""
                receivers: [{service: ERP, endpoint: "mock:erp"}]
                routing: [{match: {}, rules: [{to: [ERP]}]}]
                """, routes -> {
            routes.from("xiheader:server?port=0&anonymous=true").to("direct:in");
            queued(routes);
        });
    }

    private void assertUnavailable() throws Exception {
        HttpResponse<byte[]> response = post(url(context), order());

        assertThat(response.statusCode()).isEqualTo(503);
        assertThat(response.headers().firstValue("Retry-After")).isPresent();
        assertThat(answer(response).envelope().error().code()).isEqualTo("UNAVAILABLE");
    }

    private void assertDelivered() throws Exception {
        eventually().until(() -> post(url(context), order()).statusCode() == 200);

        assertThat(bodies("erp", 1)).containsExactly(PAYLOAD);
        context.stop();
    }
}
