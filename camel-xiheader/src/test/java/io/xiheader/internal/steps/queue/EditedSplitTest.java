// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.exchange.XiException;
import io.xiheader.content.Content;
import io.xiheader.header.InterfaceName;
import io.xiheader.queue.Status;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A copy is split into a, BAD and c. The first is delivered and the second fails; then an operator edits the copy. */
class EditedSplitTest extends RepeatsTestSupport {
    @ParameterizedTest
    @CsvSource({"a b c, a b c", "a c, a c", "b1 b2 c, a b1 b2 c", "a a c, a a c"})
    void eachMessageOfTheEditArrivesOnce(String edited, String expected) throws Exception {
        start("""
                receivers: [{service: CRM, endpoint: "direct:crm"}]
                routing: [{match: {}, rules: [{to: [{service: CRM, mapping: "direct:split"}]}]}]
                """, routes -> {
            queued(routes);
            routes.from("direct:split")
                    .setProperty(
                            "CamelXiSplitInterfaces", routes.constant(List.of(new InterfaceName("I", "urn:test"))));
            routes.from("direct:crm")
                    .filter(routes.bodyAs(String.class).contains("BAD"))
                    .throwException(new XiException(XiException.Prospect.PERMANENT, "refused"))
                    .end()
                    .to("mock:crm");
        });
        send(from("SHOP", "Order"), envelope("a BAD c"));

        operator()
                .edit(
                        stored(Status.FAILED, 1).get(0).number(),
                        Content.of(envelope(edited).getBytes(UTF_8)),
                        "test");

        stored(Status.DELIVERED, 1);
        String[] items = expected.split(" ", -1);
        assertThat(bodies("crm", items.length))
                .map(body -> body.replaceAll("<[^>]*>", "").strip())
                .containsExactly(items);
        assertThat(ids(received("crm", items.length))).doesNotHaveDuplicates();
    }

    private static String envelope(String items) {
        return "<m:Messages xmlns:m='http://sap.com/xi/XI/SplitAndMerge'><m:Message1><i>"
                + items.replace(" ", "</i><i>") + "</i></m:Message1></m:Messages>";
    }
}
