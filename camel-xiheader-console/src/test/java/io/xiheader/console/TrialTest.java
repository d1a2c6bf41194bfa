// SPDX-License-Identifier: Apache-2.0
package io.xiheader.console;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.xiheader.component.adapter.SourceRoutes;
import io.xiheader.dsl.XiRouteBuilder;
import io.xiheader.header.HeaderField;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageClass;
import io.xiheader.header.MessageId;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.internal.format.xi.XiWriter;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageSummary;
import io.xiheader.routing.Sender;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TrialTest extends InstallationTestSupport {
    private static final Map<String, String> SHOP = Map.of("senderService", "SHOP", "interface", "Order_Out");

    @Test
    void aSavedMessageGetsItsReceiversAndPrioritiesUnderBothRules() throws Exception {
        ApiClient.Answer answer = admin.post(
                "try",
                Map.of(
                        "messageBase64",
                                Installation.saved(Installation.header("SHOP", "Order_Out"), Installation.order("NO")),
                        "draft",
                                List.of(Map.of(
                                        "name",
                                        "abroad",
                                        "priority",
                                        "high",
                                        "match",
                                        Map.of("receiverService", "CUSTOMS")))));

        assertThat(answer.json().at("/saved/receivers").findValuesAsText("name"))
                .containsExactly("WAREHOUSE", "CUSTOMS");
        assertThat(answer.at("/saved/receivers/1/priority")).isEqualTo("normal");
        assertThat(answer.at("/saved/steps/1/parts/0/found/0")).isEqualTo("NO");
        assertThat(answer.at("/draft/receivers/1/priority")).isEqualTo("high");
        assertThat(answer.at("/draft/receivers/1/priorityRule/name")).isEqualTo("abroad");
        assertThat(site.operator().list(MessageFilter.ALL, 1)).isEmpty();
        assertThat(site.endpointCalls).hasValue(0);
    }

    @Test
    void adapterDataIsReadInTheEncodingThatItsBlockDeclares() throws Exception {
        String data = "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?><Header><Priority>1</Priority></Header>"
                + Installation.order("Österreich");

        ApiClient.Answer answer = admin.post("try", Map.of("messageBase64", data.getBytes(ISO_8859_1), "header", SHOP));

        assertThat(answer.at("/saved/steps/1/parts/0/found/0")).isEqualTo("Österreich");
    }

    @Test
    void pastedTextKeepsItsCharactersWhateverItsDeclarationSays() throws Exception {
        String xml = "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>" + Installation.order("Österreich");
        String whole =
                new String(Installation.saved(Installation.header("SHOP", "Order_Out"), xml), UTF_8).replace("\r", "");

        for (String pasted : List.of("\n " + xml, whole)) {
            assertThat(admin.post("try", Map.of("message", pasted, "header", SHOP))
                            .at("/saved/steps/1/parts/0/found/0"))
                    .isEqualTo("Österreich");
        }
    }

    @Test
    void aCharsetThatOnlyTheMimeTypeStatesIsHonoured() throws Exception {
        byte[] latin = Installation.order("Österreich").getBytes(StandardCharsets.ISO_8859_1);
        XiMessage message =
                Installation.message(Installation.header("SHOP", "Order_Out"), "text/xml; charset=ISO-8859-1", latin);

        assertThat(admin.post(
                                "try",
                                Map.of(
                                        "messageBase64",
                                        XiWriter.write(message).content().toBytes()))
                        .at("/saved/steps/1/parts/0/found/0"))
                .isEqualTo("Österreich");
    }

    @Test
    void anAdapterBlocksOwnPriorityCountsWhereNoRuleMatches() throws Exception {
        String data = "<Header><Priority>9</Priority></Header>" + Installation.order("DE");

        assertThat(admin.post("try", Map.of("message", data, "header", SHOP)).at("/saved/receivers/0/priority"))
                .isEqualTo("low");
    }

    @Test
    void aPastedPartInBase64KeepsItsCharset() throws Exception {
        String part = Base64.getEncoder()
                .encodeToString(Installation.order("Österreich").getBytes(ISO_8859_1));
        XiMessage message = Installation.message(
                Installation.header("SHOP", "Order_Out"), "text/xml; charset=ISO-8859-1", "PART".getBytes(UTF_8));
        String pasted = new String(XiWriter.write(message).content().toBytes(), UTF_8)
                .replaceAll("(?i)content-transfer-encoding.*\r\n", "")
                .replace("\r\n\r\nPART", "\r\nContent-Transfer-Encoding: base64\r\n\r\n" + part);

        assertThat(admin.post("try", Map.of("message", pasted)).at("/saved/steps/1/parts/0/found/0"))
                .isEqualTo("Österreich");
    }

    @Test
    void aTypedPartyDoesNotInheritAnAgencyAndAScheme() throws Exception {
        byte[] saved = Installation.saved(
                Installation.header("SHOP", "Order_Out")
                        .set(HeaderField.SENDER_PARTY, "4711")
                        .set(HeaderField.SENDER_PARTY_AGENCY, "016")
                        .set(HeaderField.SENDER_PARTY_SCHEME, "DUNS"),
                Installation.order("DE"));

        assertThat(admin.post("try", Map.of("messageBase64", saved, "header", Map.of("senderParty", "4711")))
                        .text())
                .contains("DUNS");
        assertThat(admin.post("try", Map.of("messageBase64", saved, "header", Map.of("senderParty", "ACME")))
                        .text())
                .contains("ACME")
                .doesNotContain("DUNS", "\"016\"");
    }

    @Test
    void mappingsRunOnlyWhenAnAdminAsks() throws Exception {
        site.editRules(rules -> rules.replace("to: [BILLING]", "to: [{service: BILLING, mapping: \"direct:take\"}]"));
        Map<String, Object> trial = new HashMap<>(
                Map.of("message", "<Invoice/>", "header", Map.of("senderService", "SHOP", "interface", "Invoice_Out")));
        assertThat(admin.post("try", trial).json().at("/mapped")).isEmpty();
        trial.put("map", true);
        ApiClient viewer = new ApiClient(site.url()).basic("viewer", Installation.VIEWER_PASSWORD);
        assertThat(viewer.post("try", trial).status()).isEqualTo(403);
        assertThat(site.endpointCalls).hasValue(0);

        assertThat(admin.post("try", trial).at("/mapped/0/documents/0/text")).isEqualTo("<Invoice/>");
        assertThat(site.endpointCalls).hasValue(1);
    }

    @Test
    void xmlThatBreaksOffIsRefusedFromAFolder() throws Exception {
        site.editRules(rules -> rules + "senders: [{service: SHOP, interface: Invoice_Out, endpoint: \"file:in\"}]\n");

        assertThat(admin.post("try", Map.of("message", "<Invoice><Item>", "header", Map.of("senderService", "SHOP")))
                        .at("/saved/reason"))
                .contains("breaks off");
    }

    @Test
    void aPayloadAloneNeedsASender() throws Exception {
        assertThat(admin.post("try", Map.of("message", Installation.order("DE")))
                        .at("/error"))
                .contains("give its sender");
    }

    @Test
    void anAcknowledgmentIsNotPassedOffAsRouted() throws Exception {
        byte[] ack = Installation.saved(
                Installation.header("SHOP", "Order_Out")
                        .messageClass(MessageClass.SYSTEM_ACK)
                        .refToMessageId(MessageId.random()),
                "<A/>");

        assertThat(admin.post("try", Map.of("messageBase64", ack)).at("/error")).contains("SystemAck", "not routed");
    }

    @Test
    void aMessageThatWouldBeRefusedIsExplainedAndNotRecorded() throws Exception {
        ApiClient.Answer answer = admin.post("try", Map.of("message", "<Order", "header", SHOP));

        assertThat(answer.at("/saved/outcome")).isEqualTo("refused");
        assertThat(answer.at("/saved/reason")).contains("well-formed");
        assertThat(site.operator().list(MessageFilter.ALL, 1)).isEmpty();
    }

    @Test
    void anExtendedDeterminationIsNotCalledButItsAnswerCanBeGiven() throws Exception {
        Map<String, Object> trial =
                new HashMap<>(Map.of("message", "<A/>", "header", Map.of("senderService", "PORTAL")));
        ApiClient.Answer open = admin.post("try", trial);
        trial.put("lookupAnswer", "<Receivers><Receiver><Service>CUSTOMS</Service></Receiver></Receivers>");

        assertThat(open.at("/saved/outcome")).isEqualTo("needs-lookup");
        assertThat(open.text()).doesNotContain("direct:");
        assertThat(admin.post("try", trial).at("/saved/receivers/0/name")).isEqualTo("CUSTOMS");
        assertThat(site.endpointCalls).hasValue(0);
    }

    @Test
    void whatTheServerRefusesIsRefused() throws Exception {
        ApiClient.Answer answer = admin.post(
                "try",
                Map.of(
                        "messageBase64",
                        Installation.saved(
                                Installation.header("SHOP", "Order_Out").set(HeaderField.VERSION_MAJOR, "2"),
                                Installation.order("DE"))));

        assertThat(answer.at("/saved/outcome")).isEqualTo("refused");
        assertThat(answer.at("/saved/reason")).contains("version is 2");
    }

    @Test
    void theMessageOfASourceGetsWhatTheRunningSourceGivesIt() throws Exception {
        Path in = Files.createDirectory(folder.resolve("in"));
        Sender source = Sender.of("SHOP")
                .withSource("file:" + in + "?readLockMinAge=50", new InterfaceName("Invoice_Out", ""), "auto")
                .withAdapter("-P -2");
        Files.writeString(site.rules, Files.readString(site.rules) + """
                senders:
                  - {service: SHOP, interface: Invoice_Out, endpoint: "%s", adapter: "-P -2"}
                """.formatted(source.endpoint()));
        await().atMost(Duration.ofMinutes(1))
                .until(() -> !site.component.rulesSource().current().senders().isEmpty());
        site.context.addRoutes(new XiRouteBuilder() {
            @Override
            public void configure() {
                xi(from("direct:accept")).determineReceivers().to("xiheader:queue:main");
            }
        });
        site.context.addRoutes(new SourceRoutes(List.of(source), "direct:accept"));
        Files.writeString(in.resolve("a.xml"), "<Invoice/>");
        await().atMost(Duration.ofMinutes(1))
                .until(() -> !site.operator().list(MessageFilter.ALL, 1).isEmpty());
        MessageSummary stored = site.operator().list(MessageFilter.ALL, 1).get(0);

        ApiClient.Answer answer =
                admin.post("try", Map.of("message", "<Invoice/>", "header", Map.of("senderService", "SHOP")));

        assertThat(answer.at("/saved/receivers/0/name"))
                .isEqualTo(stored.receiver())
                .isEqualTo("BILLING");
        assertThat(answer.at("/saved/receivers/0/priority"))
                .isEqualTo(stored.priority().toString())
                .isEqualTo("high");
        assertThat(answer.at("/saved/receivers/0/priorityOrigin")).isEqualTo("source");
    }
}
