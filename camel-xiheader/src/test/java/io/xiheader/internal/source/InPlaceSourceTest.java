// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.EngineTestSupport;
import io.xiheader.component.adapter.SourceRoutes;
import io.xiheader.header.InterfaceName;
import io.xiheader.routing.Sender;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class InPlaceSourceTest extends EngineTestSupport {
    @Test
    void aFileIsNotDeliveredAgainWhenItsIdIsLongForgotten() throws Exception {
        Path in = Files.createDirectory(folder.resolve("in"));
        Files.writeString(in.resolve("a"), "stays");
        Files.writeString(in.resolve("b"), "first version");
        startReading();
        received("erp", 2);
        eventually().atMost(Duration.ofMinutes(1)).until(() -> rows("xi_message") + rows("xi_id") == 0);
        context.stop();
        Files.writeString(in.resolve("b"), "second version");

        newContext();
        startReading();

        eventually()
                .until(() -> mock("erp").getExchanges().stream()
                        .anyMatch(
                                copy -> copy.getMessage().getBody(String.class).equals("second version")));
        assertThat(bodies("erp", mock("erp").getReceivedCounter())).containsExactly("second version");
    }

    private void startReading() throws Exception {
        component.getStore().setDuplicateWindow(Duration.ZERO);
        component.getStore().setKeepMessages(Duration.ZERO);
        Sender shop = Sender.of("SHOP")
                .withSource("file:{{folder}}/in?noop=true&readLock=none&sortBy=file:name", InterfaceName.NONE, "");
        context.addRoutes(new SourceRoutes(List.of(shop), "direct:in"));
        startQueued("""
                receivers: [{service: ERP, endpoint: "mock:erp", concurrency: 1}]
                routing: [{match: {}, rules: [{to: [ERP]}]}]
                """);
    }

    private long rows(String table) throws SQLException {
        try (Connection store = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("data/messages.db"))) {
            return store.createStatement()
                    .executeQuery("SELECT count(*) FROM " + table)
                    .getLong(1);
        }
    }
}
