// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.component.EngineTestSupport;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.XiHeader;
import io.xiheader.queue.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HeaderMappingTest extends EngineTestSupport {
    private static final String RULES = """
            receivers:
              - service: A
                endpoint: "mock:a"
                headerMapping: {senderService: HQ, receiverParty: "P_%plant%"}
                variables: {plant: /o/plant}
              - {service: B, endpoint: "mock:b"}
            routing: [{name: all, rules: [{to: [A, B]}]}]
            """;

    @Test
    void onlyThatReceiverSeesTheOtherNames() throws Exception {
        startQueued(RULES);

        send(from("SHOP", "Order"), "<o><plant>$1</plant></o>");

        XiHeader mapped = XiHeaders.of(received("a", 1).get(0));
        assertThat(mapped.sender()).hasToString("HQ");
        assertThat(mapped.receiver()).hasToString("P_$1/A");
        assertThat(XiHeaders.of(received("b", 1).get(0)).sender()).hasToString("SHOP");
        assertThat(stored(Status.DELIVERED, 2))
                .allMatch(copy -> copy.header().sender().service().equals("SHOP"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"<o/>", "<o><plant>a\nb</plant></o>"})
    void aMessageWithoutAUsableValueFails(String body) throws Exception {
        startQueued(RULES);

        send(from("SHOP", "Order"), body);

        assertThat(stored(Status.FAILED, 1).get(0).receiver()).isEqualTo("A");
    }

    @ParameterizedTest
    @CsvSource({"senderService,interface,expected senderParty", "%plant%,%other%,has %other%"})
    void anUnknownFieldOrVariableIsRefused(String right, String wrong, String reason) {
        assertThatThrownBy(() -> startDirect(RULES.replace(right, wrong))).hasStackTraceContaining(reason);
    }
}
