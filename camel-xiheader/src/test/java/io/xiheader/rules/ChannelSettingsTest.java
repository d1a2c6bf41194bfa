// SPDX-License-Identifier: Apache-2.0
package io.xiheader.rules;

import static io.xiheader.rules.Fixtures.UNTOUCHABLE;
import static io.xiheader.rules.Fixtures.load;
import static io.xiheader.rules.Fixtures.order;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.header.InterfaceName;
import io.xiheader.header.QualityOfService;
import io.xiheader.header.XiHeader;
import io.xiheader.routing.ConversionOption;
import io.xiheader.routing.ReceiverOption;
import io.xiheader.routing.RoutingException;
import io.xiheader.routing.SenderOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChannelSettingsTest {
    private static final String CHANNELS = """
            version: 1
            conversions:
              statement:
                document: Statement
                separator: "\\t"
                end: " \\r\\n"
                enclosure: ""
                keyField: Type
                keepKey: false
                records:
                  - {name: Head, occurs: 1, key: H, fields: [Type, Account]}
                  - {name: Item, occurs: "*", key: I, fields: "Type, Amount"}
            senders:
              - {service: WEB, interface: Order_Out, format: soap, channel: CC_Orders, login: web}
              - {service: APP, interface: Price_Out, format: json, path: /RESTAdapter/price, method: [get, POST],
                 qualityOfService: BestEffort, jsonRoot: Price, jsonArrays: Item, jsonTypes: {Qty: Integer}}
              - {service: ERP, format: idoc, systemId: ERP, client: "100"}
              - {service: BANK, interface: Statement_Out, endpoint: "file:in", conversion: statement, queueId: BANK}
            receivers:
              - {service: CRM, interface: Price_In, endpoint: "mock:anyPrice", format: json}
              - {service: CRM, endpoint: "mock:plain", format: soap, soapAction: "urn:order", concurrency: 2}
              - {service: CRM, interface: Price_In, namespace: "urn:eu", endpoint: "mock:euPrice"}
              - {service: BOOKS, interface: Statement_In, endpoint: "mock:books", conversion: statement}
            routing:
              - {name: all, match: {senderService: SHOP}, rules: [{to: BOOKS}]}
            """;

    @Test
    void valuesHaveTheirTypes() {
        RuleSet rules = load(CHANNELS);

        assertThat(rules.senders().get(1).callsOverHttp()).isTrue();
        assertThat(rules.senders().get(1).option(SenderOption.METHOD)).contains(List.of("GET", "POST"));
        assertThat(rules.senders().get(1).option(SenderOption.JSON_TYPES)).contains(Map.of("Qty", "integer"));
        assertThat(rules.senders().get(3).qualityOfService()).contains(QualityOfService.EXACTLY_ONCE_IN_ORDER);
        assertThat(rules.conversions().get("statement").option(ConversionOption.END))
                .contains(" \r\n");
        assertThat(rules.conversions().get("statement").records().get(1).option(ConversionOption.FIELDS))
                .contains(List.of("Type", "Amount"));
    }

    @Test
    void whatIsWrittenReadsBackAndFitsTheSchema() {
        RuleSet rules = load(CHANNELS);

        assertThat(load(rules.toYaml()).rules()).isEqualTo(rules.rules());
        assertThat(RulesSchemaTest.errors(rules.toYaml().replace("Integer", "integer")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"Price_In,urn:eu,mock:euPrice", "Price_In,urn:us,mock:anyPrice", "Order_In,urn:eu,mock:plain"})
    void aCopyGoesByTheEntryForItsInterface(String name, String namespace, String endpoint) {
        XiHeader copy =
                order().receiverInterface(new InterfaceName(name, namespace)).build();

        assertThat(load(CHANNELS)
                        .delivery("CRM", "", copy, UNTOUCHABLE)
                        .receiver()
                        .endpoint())
                .isEqualTo(endpoint);
    }

    @Test
    void theEntryWithoutAnInterfaceSpeaksForTheReceiver() {
        assertThat(load(CHANNELS).receiver("CRM").orElseThrow().option(ReceiverOption.CONCURRENCY))
                .contains(2);
    }

    @Test
    void aMessageThatNoEntryServesIsRefused() {
        assertThatThrownBy(() -> load(CHANNELS).determine(order().build(), UNTOUCHABLE))
                .isInstanceOf(RoutingException.class)
                .hasMessage("The receiver BOOKS has no endpoint for the interface urn:example:orders^Order_Out");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            xiheader:client:http://erp/xi | headers: {X-Key: k}
            jms:queue:orders              | headers: {X-Key: k}
            file:out                      | contentType: text/csv
            jms:queue:orders              | variables: {id: /Order/Id}
            """)
    void aKeyThatTheEndpointWouldIgnoreIsAProblem(String endpoint, String setting) {
        String rules = "version: 1\nreceivers: [{service: A, endpoint: \"%s\", " + setting + "}]";

        assertThatThrownBy(() -> load(rules.formatted(endpoint)))
                .hasMessageContaining(setting.substring(0, setting.indexOf(':')) + " needs an endpoint of http:");
        for (String suitable : List.of("https://erp/orders", "{{url}}", "{{scheme}}://erp", "ref:erp")) {
            assertThat(load(rules.formatted(suitable)).receivers()).hasSize(1);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            format: soap, channel     | format: xi, channel                       | endpoint, which is missing
            queueId: BANK             | path: /bank                               | path needs a sender without an endpoint
            queueId: BANK             | qualityOfService: ExactlyOnceInOrder      | needs a queueId
            queueId: BANK             | qualityOfService: BestEffort              | cannot be BestEffort
            queueId: BANK             | queueId: B, qualityOfService: ExactlyOnce | queueId needs ExactlyOnceInOrder
            statement, queueId        | statment, queueId                         | did you mean statement?
            login: web                | conversion: statement                     | does not go with format: soap
            login: web                | jsonRoot: Order                           | jsonRoot needs format: json
            conversion: statement     | format: json, jsonArrays: Item            | since it shapes responses
            format: json}             | format: xi, contentType: text/xml}        | other than xi and jms
            login: web                | ackTo: BOOKS                              | without an interface
            client: "100"             | client: 1                                 | three digits
            Qty: Integer              | Qty: float                                | one of string, integer
            format: json}             | concurrency: 3}                           | holds for all interfaces of CRM
            , namespace: "urn:eu"     | ''                                        | CRM for Price_In is already listed
            format: soap, soapAction  | soapAction                                | soapAction needs format: soap
            to: BOOKS                 | to: {service: BOOKS, interface: Other}    | Other of BOOKS is not listed
            [Type, Account]           | [Type, Account No]                        | without blanks or colons
            """)
    void oneMistakeIsOneProblem(String right, String wrong, String message) {
        assertThatThrownBy(() -> load(CHANNELS.replace(right, wrong)))
                .isInstanceOfSatisfying(
                        RulesException.class,
                        e -> assertThat(e.problems())
                                .singleElement()
                                .satisfies(
                                        problem -> assertThat(problem.message()).contains(message)));
    }
}
