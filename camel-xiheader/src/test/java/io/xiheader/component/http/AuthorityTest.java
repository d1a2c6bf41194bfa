// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.content.Content;
import io.xiheader.header.Address;
import io.xiheader.header.MessageId;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.Status;
import io.xiheader.rules.Explanation;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who may send as whom, to whom, and whose acknowledgments count. */
class AuthorityTest extends Landscape {
    private static final String RECEIVERS = """
            receivers:
              - {service: SHOP, endpoint: "mock:shop"}
              - {service: ERP, endpoint: "mock:erp"}
              - {service: PAYROLL, endpoint: "mock:payroll"}
              - {service: LATE, endpoint: "mock:late"}
            """;
    private static final String RULES = RECEIVERS + """
            senders:
              - {service: SHOP, login: shop, ackTo: SHOP}
              - {service: ERP, login: erp}
              - {service: DROP, endpoint: "file:{{folder}}/drop"}
            routing:
              - match: {senderParty: "", senderService: SHOP}
                rules:
                  - to: [ERP]
                  - {when: {xpath: /Rush, exists: true}, fromMessage: [LATE]}
              - {match: {senderService: WEB}, rules: [{to: [ERP]}]}
            """;

    @Test
    void aBoundLoginSpeaksOnlyForItsOwnSenders() throws Exception {
        serve(SEVERAL, RULES);

        for (String sender : new String[] {"ERP", "WEB", "MADE_UP", ""}) {
            assertThat(outcome("shop", message(sender, "PAYROLL", "<a/>"))).isEqualTo("SENDER_NOT_ALLOWED");
        }
        assertThat(outcome("guest", message("SHOP", "", "<a/>"))).isEqualTo("SENDER_NOT_ALLOWED");
        assertThat(outcome("shop", message("SHOP", "", "<shop/>"))).isEqualTo("OK");
        assertThat(outcome("guest", message("WEB", "", "<web/>"))).isEqualTo("OK");

        assertThat(bodies("erp", 2)).containsExactlyInAnyOrder("<shop/>", "<web/>");
    }

    @ParameterizedTest
    @CsvSource({
        "shop erp guest,  guest, MADE_UP,    UNAUTHORISED_RECEIVER",
        "shop erp guest,  guest, '',         UNAUTHORISED_RECEIVER",
        "shop erp guest,  shop,  OTHER/SHOP, UNAUTHORISED_RECEIVER",
        "shop erp guest,  erp,   ERP,        OK",
        "guest anonymous, guest, MADE_UP,    UNAUTHORISED_RECEIVER"
    })
    void amongSeveralLoginsOnlyABoundSenderNamesItsReceiversAndExplainAgrees(
            String logins, String login, String sender, String expected) throws Exception {
        serve(logins, RULES);

        assertThat(outcome(login, message(sender, "PAYROLL", "<a/>"))).isEqualTo(expected);

        assertThat(bodies("payroll", expected.equals("OK") ? 1 : 0)).allMatch("<a/>"::equals);
        Explanation explanation = explain(sender);
        assertThat(
                        explanation.failure() == null
                                ? "OK"
                                : explanation.failure().kind().name())
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "shop erp guest,  erp,   OK",
        "shop erp guest,  guest, SENDER_NOT_ALLOWED",
        "guest,           guest, SENDER_NOT_ALLOWED"
    })
    void anEntryAdmitsOnlyItsLogins(String logins, String login, String expected) throws Exception {
        serve(logins, RECEIVERS + """
                routing:
                  - {match: {senderService: WEB}, logins: [shop, erp], rules: [{to: [ERP]}]}
                  - {match: {senderService: APP}, rules: [{to: [ERP]}]}
                """);

        assertThat(outcome(login, message("WEB", "", "<a/>"))).isEqualTo(expected);
        assertThat(outcome(login, message("APP", "", "<b/>"))).isEqualTo("OK");

        assertThat(bodies("erp", expected.equals("OK") ? 2 : 1)).contains("<b/>");
    }

    @Test
    void aHeaderInsideThePayloadCannotChangeWhoTheLoginSpeaksFor() throws Exception {
        serve(
                SEVERAL,
                RULES,
                routes -> routes.from("direct:in")
                        .to("xiheader:read")
                        .to("xiheader:determine")
                        .to("xiheader:deliver"));
        String block = "<Header><Priority>1</Priority><Sender>%s</Sender></Header><a/>";

        assertThat(outcome("guest", message("WEB", "", block.formatted("SHOP"))))
                .isNotEqualTo("OK");
        assertThat(mock("erp").getReceivedExchanges()).isEmpty();
        assertThat(outcome("guest", message("WEB", "", block.formatted("WEB")))).isEqualTo("OK");
    }

    @Test
    void theOnlyLoginNamesReceiversForAnySenderAndExplainSaysWhatThatRestsOn() throws Exception {
        serve("guest", RECEIVERS);

        assertThat(outcome("guest", message("MADE_UP", "PAYROLL", "<a/>"))).isEqualTo("OK");

        assertThat(bodies("payroll", 1)).containsExactly("<a/>");
        assertThat(explain("MADE_UP").toText()).contains("[?]", "several logins", "PAYROLL");
    }

    @Test
    void behindAQueueTheLoginStillCountsAndABindingMendsTheMessage() throws Exception {
        serve(SEVERAL, RULES, routes -> {
            routes.from("direct:in").to("xiheader:queue:main");
            routes.from("xiheader:queue:main").to("xiheader:determine").to("xiheader:deliver");
        });

        post("guest", message("NEW", "PAYROLL", "<a/>"));

        assertThat(stored(Status.FAILED, 1).get(0).error()).contains("several logins", "senders");
        assertThat(mock("payroll").getReceivedExchanges()).isEmpty();
        changeRules(RULES.replace("senders:\n", "senders:\n  - {service: NEW, login: guest}\n"));
        operator().restart(MessageFilter.ALL, "test");
        assertThat(bodies("payroll", 1)).containsExactly("<a/>");
    }

    @ParameterizedTest
    @CsvSource({
        // the block names it
        "shop,  SHOP, <Rush/>,  LATE,    '',       '',   true",
        "shop,  SHOP, <Order/>, LATE,    '',       '',   false",
        "shop,  SHOP, <Rush/>,  PAYROLL, '',       '',   false",
        "shop,  SHOP, <Order/>, PAYROLL, -EQ LATE, '',   false",
        "erp,   ERP,  <Order/>, LATE,    '',       '',   true",
        "guest, WEB,  <Order/>, LATE,    '',       '',   false",
        "guest, NEW,  <Order/>, LATE,    '',       '',   false",
        // the operator does
        "guest, WEB,  <Order/>, NONE,    -EQ LATE, '',   true",
        "guest, WEB,  <Order/>, LATE,    -EQ LATE, '',   true",
        "guest, WEB,  <Order/>, PAYROLL, '',       LATE, true"
    })
    void anExceptionQueueThatTheMessageNamesNeedsTheAuthorityOfANamedReceiver(
            String login, String sender, String payload, String named, String command, String set, boolean forwarded)
            throws Exception {
        serve(SEVERAL, RULES, routes -> {
            routes.from("direct:in")
                    .to("xiheader:read?format=hdr&adapter=RAW(-HDR " + command + ")")
                    .process(exchange -> {
                        exchange.getMessage().setHeader(XiHeaderConstants.EXPIRES_AT, 1L);
                        if (!set.isEmpty()) {
                            exchange.getMessage().setHeader(XiHeaderConstants.EXCEPTION_QUEUE, set);
                        }
                    })
                    .to("xiheader:queue:main");
            routes.from("xiheader:queue:main").to("xiheader:deliver");
        });

        post(login, message(sender, "", "<Header><ExceptionQueue>" + named + "</ExceptionQueue></Header>" + payload));

        assertThat(stored(forwarded ? Status.FORWARDED : Status.EXPIRED, 1)).hasSize(1);
        assertThat(bodies("late", forwarded ? 1 : 0)).allMatch(payload::equals);
        assertThat(mock("payroll").getReceivedExchanges()).isEmpty();
    }

    @Test
    void theJmsPropertyIsTheMessagesSayAndTheEntryForTheAddressItWroteDecides() throws Exception {
        start(RECEIVERS + """
                routing:
                  - {match: {receiverService: PAYROLL}, rules: [{to: [ERP]}]}
                  - {match: {receiverService: ERP}, rules: [{fromMessage: [ERP, LATE]}]}
                """, routes -> {
            routes.from("direct:jms").to("xiheader:read?format=jms").to("direct:in");
            queued(routes);
        });

        for (String addressed : new String[] {"PAYROLL", "ERP"}) {
            template.sendBodyAndHeaders(
                    "direct:jms",
                    addressed,
                    Map.of(
                            "XiReceiverService",
                            addressed,
                            "XiExceptionQueue",
                            "LATE",
                            XiHeaderConstants.EXPIRES_AT,
                            1L));
        }

        assertThat(stored(Status.EXPIRED, 1)).hasSize(1);
        assertThat(bodies("late", 1)).containsExactly("ERP");
    }

    @ParameterizedTest
    @CsvSource({"false", "true"})
    void anAcknowledgmentCountsOnlyUnderALoginThatMaySpeakForTheCopysReceiver(boolean behindQueue) throws Exception {
        serve(SEVERAL, RULES, routes -> {
            routes.from("direct:in").to(behindQueue ? "log:in?level=OFF" : "xiheader:determine", "xiheader:queue:main");
            routes.from("xiheader:queue:main")
                    .to(behindQueue ? "xiheader:determine" : "log:out?level=OFF", "xiheader:deliver");
        });
        MessageId id = MessageId.random();
        post("shop", asking(message(id, "SHOP", "", "<a/>"), "ApplicationAck"));
        long number = stored(Status.DELIVERED, 1).get(0).number();

        for (String[] other : new String[][] {{"guest", ""}, {"guest", "WEB"}, {"shop", ""}, {"shop", "SHOP"}}) {
            assertThat(outcome(other[0], acknowledgment("ApplicationAck", id, other[1], "OK", "")))
                    .isEqualTo("SENDER_NOT_ALLOWED");
        }
        Map<String, Object> fromSource = Map.of(
                XiHeaderConstants.MESSAGE_CLASS, "ApplicationAck",
                XiHeaderConstants.SENDER_SERVICE, "DROP",
                XiHeaderConstants.REF_TO_MESSAGE_ID, id.toString());
        assertThat(template.send(
                                "xiheader:determine",
                                exchange -> exchange.getMessage().getHeaders().putAll(fromSource))
                        .getException())
                .hasMessageContaining("may not acknowledge");
        assertThat(operator().show(number).orElseThrow().acknowledgments()).isEmpty();

        assertThat(outcome("erp", acknowledgment("ApplicationAck", id, "", "OK", "")))
                .isEqualTo("OK");
        assertThat(received("shop", 1).get(0).getHeader(XiHeaderConstants.ACK_STATUS))
                .isEqualTo("OK");
    }

    private Explanation explain(String sender) {
        return component
                .rulesSource()
                .current()
                .explain(
                        from(sender, "Order").receiver(Address.parse("PAYROLL")).build(), Content.EMPTY);
    }
}
