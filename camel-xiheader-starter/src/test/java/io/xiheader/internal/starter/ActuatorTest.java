// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.starter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ActuatorTest extends Applications {
    private static final String OPERATOR = "user:other";

    @Test
    void showsTheStoreTheRulesAndTheMeters() throws Exception {
        start(
                "management.endpoints.web.exposure.include=health,metrics",
                "management.endpoint.health.show-details=always",
                "camel.health.exposure-level=full");
        post(ENGINE, LOGIN, order("<Order/>"));
        expectDelivered("<Order/>");

        expect("/actuator/health", "\"xiheader-store\":\"UP\"", "\"xiheader-rules\":\"UP\"");
        expect("/actuator/metrics", "xiheader.queue.");

        Files.writeString(home.resolve("orders.yaml"), RULES + "priority: high");
        expect("/actuator/health", "\"problem\":", "orders.yaml");
        assertThat(get("/actuator/health", OPERATOR).statusCode())
                .as("the old rules still work")
                .isEqualTo(200);
    }

    private void expect(String path, String... texts) {
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(get(path, OPERATOR).body()).contains(texts));
    }
}
