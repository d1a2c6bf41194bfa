// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.EngineTestSupport;
import io.xiheader.component.exchange.XiException;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.queue.PostgresServer;
import org.apache.camel.health.HealthCheckHelper;
import org.junit.jupiter.api.Test;

class StoreHealthIT extends EngineTestSupport {
    private boolean ready() {
        return HealthCheckHelper.isResultsUp(HealthCheckHelper.invokeReadiness(context, "full"), true);
    }

    @Test
    void whileTheDatabaseIsAwayTheNodeIsUnreadyAndSendersAreToldToTryAgain() throws Exception {
        try (PostgresServer postgres = PostgresServer.start()) {
            component.setDataSource(PostgresServer.dataSource(postgres.newStore()));
            startQueued("""
                    receivers: [{service: A, endpoint: "mock:a"}]
                    routing: [{name: all, match: {}, rules: [{to: [A]}]}]
                    """);
            assertThat(ready()).isTrue();
            XiHeader.Builder order = from("SHOP", "Order");

            postgres.crash();
            XiException refusal = send(order, "x").getException(XiException.class);

            assertThat(refusal.isRetryable()).isTrue();
            assertThat(refusal).hasMessageNotContaining("127.0.0.1");
            eventually().until(() -> !ready());

            postgres.startAgain();

            eventually().until(() -> ready() && send(order, "x").getException() == null);
            assertThat(bodies("a", 1)).containsExactly("x");
            context.stop();
        }
    }
}
