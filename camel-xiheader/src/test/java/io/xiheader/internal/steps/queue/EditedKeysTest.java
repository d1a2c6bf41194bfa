// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.EngineTestSupport;
import io.xiheader.component.exchange.XiException;
import io.xiheader.content.Content;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.QueueOperator;
import io.xiheader.queue.Status;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EditedKeysTest extends EngineTestSupport {
    private static final String RULES = """
            receivers: [{service: ERP, endpoint: "direct:erp"}]
            routing: [{match: {}, search: {No: /o/n, Plant: /o/p}, rules: [{to: ERP}]}]
            """;

    @Test
    void aCorrectedNumberIsFoundWhoeverMadeTheEdit() throws Exception {
        start(RULES, routes -> {
            queued(routes);
            routes.from("direct:erp").throwException(new XiException(XiException.Prospect.PERMANENT, "No such order"));
        });
        send(from("SHOP", "Order"), "<o><n>1</n><p>A</p></o>");
        long number = stored(Status.FAILED, 1).get(0).number();

        operator().edit(number, Content.of("<o><n>2</n><p>A</p></o>".getBytes(UTF_8)), "ann");
        eventually().until(() -> found("No=2").size() == 1);
        stored(Status.FAILED, 1);
        try (QueueOperator withoutRules = QueueOperator.open(folder.resolve("data"))) {
            withoutRules.edit(number, Content.of("<o><n>3</n><p>A</p><broken".getBytes(UTF_8)), "bob");
        }
        eventually().until(() -> found("No=3").size() == 1);

        assertThat(found("No=1"))
                .as("the partner still knows it by this number")
                .hasSize(1);
        assertThat(operator().show(number).orElseThrow().copy().search())
                .isEqualTo(Map.of("No", List.of("3"), "Plant", List.of("A")));
    }

    private List<MessageSummary> found(String text) {
        return operator().list(MessageFilter.builder().find(text).build(), 10);
    }
}
