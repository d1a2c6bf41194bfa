// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.starter;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.internal.queue.PostgresServer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.JdbcTemplate;

class DataSourceIT extends Applications {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theApplicationsDatabaseHoldsTheQueueOnlyWhenNamed(boolean named) throws Exception {
        defaults.removeIf(property -> property.startsWith("spring.autoconfigure.exclude"));
        if (named) {
            defaults.add(XI + "data-source=dataSource");
        }
        start("spring.datasource.url=" + PostgresServer.shared().newStore());

        post(ENGINE, LOGIN, order("<Order/>"));

        expectDelivered("<Order/>");
        assertThat(application
                        .getBean(JdbcTemplate.class)
                        .queryForObject("SELECT to_regclass('xi_store') IS NOT NULL", Boolean.class))
                .isEqualTo(named);
        assertThat(home.resolve("data").toFile().exists()).isNotEqualTo(named);
    }
}
