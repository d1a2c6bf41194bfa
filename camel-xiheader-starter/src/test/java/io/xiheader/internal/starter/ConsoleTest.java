// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.starter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class ConsoleTest extends Applications {
    private static final String ADMIN = "ops:admin-secret";

    @Test
    void isServedOnTheApplicationsServerToItsOwnLogins() throws Exception {
        start(
                "server.servlet.context-path=/app",
                "admin.password=admin-secret",
                XI + "console.enabled=true",
                XI + "console.admins.ops={{admin.password}}");
        post("/app" + ENGINE, LOGIN, order("<Order/>"));

        assertThat(get("/app/console", null).headers().firstValue("Location")).hasValue("console/");
        assertThat(get("/app/console/", null).body()).contains("<html");
        assertThat(get("/app/console/api/messages", LOGIN).statusCode()).isEqualTo(401);
        assertThat(get("/app/console/api/messages", ADMIN).body()).contains("WAREHOUSE");
        assertThat(get("/app/console/api/messages?limit=0", ADMIN).statusCode()).isEqualTo(400);
    }

    @Test
    void isOffUnlessEnabled() throws Exception {
        start(XI + "console.admins.ops=admin-secret");

        assertThat(get("/console/", "user:other").statusCode()).isEqualTo(404);
    }

    @Test
    void doesNotStartWithoutALogin() {
        assertThatThrownBy(() -> start(XI + "console.enabled=true")).hasMessageContaining("needs a login");
    }
}
