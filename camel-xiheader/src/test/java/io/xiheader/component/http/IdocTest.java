// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.adapter.SourceRoutes;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.content.Content;
import io.xiheader.header.Address;
import io.xiheader.header.Party;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.intake.MessageReader;
import io.xiheader.internal.intake.RoutingInput;
import io.xiheader.queue.Status;
import io.xiheader.rules.RuleSet;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.camel.Message;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.support.DefaultExchange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IdocTest extends Partners {
    private static final String PLAIN = "/sap/bc/idoc_xml?sap-client=100";
    private static final String ERP = "{service: ERP, format: idoc, systemId: ERP, client: '100', queueId: ERP";
    private static final String RULES = "senders: [" + ERP + "}]\n" + TO_A;

    @Test
    void theManualsRulesRouteByTheControlRecord() throws Exception {
        Path archive = folder.resolve("archive");
        context.getPropertiesComponent().addInitialProperty("archive", archive.toString());
        context.getPropertiesComponent()
                .addInitialProperty("warehouse", receiver(200, "text/html", "<html><title>IDoc-XML-inbound ok"));
        serve("shop", RestSenderTest.example("yaml", 1));

        HttpResponse<String> answer =
                call(PLAIN, orders(idoc("1", "<RCVPRN>WMS</RCVPRN>"), idoc("2", "<RCVPRN>TMS</RCVPRN>")));

        assertThat(answer.body()).contains("<title>IDoc-XML-inbound ok</title>");
        stored(Status.DELIVERED, 2);
        assertThat(archive.toFile().list((parent, name) -> !name.startsWith(".")))
                .hasSize(1);
        assertThat(requests).singleElement().satisfies(request -> {
            assertThat(request.uri()).isEqualTo("/sap/bc/idoc_xml?sap-client=200");
            assertThat(request.body())
                    .contains("<MANDT>200</MANDT><DOCNUM>1</DOCNUM><DIRECT>2</DIRECT>", "<RCVPOR>SAPWMS</RCVPOR>")
                    .contains("<ARCKEY>urn:sap.com:msgid=" + request.header("XiMessageId"), "<BELNR>1</BELNR>");
        });
    }

    @Test
    void theControlRecordFillsTheHeader() throws Exception {
        serve("shop", RULES);

        call(
                PLAIN,
                orders(idoc("1", "<CIMTYP>ZORD</CIMTYP><SNDPRT>KU</SNDPRT><SNDPFC>AG</SNDPFC><SNDPRN>0042</SNDPRN>")));

        XiHeader header = XiHeaders.of(received("a", 1).get(0));
        assertThat(header.senderInterface()).hasToString("urn:sap-com:document:sap:idoc:messages^ORDERS.ORDERS05.ZORD");
        assertThat(header.sender()).isEqualTo(new Address(new Party("0042", "ERP", "ALE#KU#AG"), "ERP"));
        assertThat(attribute(header, "IDoc_AAE", "CIMTYP")).isEqualTo("ZORD");
        assertThat(attribute(header, "IDoc", "DOCNUM")).isEqualTo("1");
    }

    @Test
    void anIdocIsKnownAgainInAnotherPackageAndInSoapUnlessItHasNoNumber() throws Exception {
        serve("shop", RULES);
        String inSoap = soap(orders(idoc("2", ""), idoc("3", ""), idoc("0000", ""))
                .replace("<ORDERS05>", "<ORDERS05 xmlns='urn:sap-com:document:sap:idoc:soap:messages'>"));

        call(PLAIN, orders(idoc("1", ""), idoc("2", ""), idoc("0000", "")));
        HttpResponse<String> answer = call("/sap/bc/srt/idoc", inSoap);

        assertThat(numbers(5)).containsExactly("1", "2", "0000", "3", "0000");
        stored(Status.CONFLICT, 0);
        assertThat(saaj(answer).getSOAPBody().getFirstChild().getLocalName()).isEqualTo("ORDERS05Response");
        assertThat(answer.body()).containsPattern("<TransferId>3</TransferId><DbId>\\d{16}</DbId>");
    }

    @Test
    void aPackageWithAFlawIsRefusedWhole() throws Exception {
        serve(SEVERAL, "senders: [" + ERP + "}, {service: HR, format: idoc, systemId: HRP, login: erp}]\n" + TO_A);
        String good = idoc("1", "");

        assertThat(call(PLAIN, orders(good, idoc("2", "")).replace("</ORDERS05>", ""))
                        .statusCode())
                .isEqualTo(400);
        assertThat(call(PLAIN, orders(good, "<IDOC/>")).body()).contains("IDoc 2", "control record");
        assertThat(call(PLAIN, orders(good, good.replace("SAPERP", "SAPXYZ"))).body())
                .contains("No sender", "SAPXYZ");
        assertThat(call(PLAIN, orders(good, good.replace("SAPERP", "SAPHRP"))).statusCode())
                .isEqualTo(403);

        call(PLAIN, orders(idoc("9", "")));
        assertThat(numbers(1)).containsExactly("9");
    }

    @Test
    void aPackageThatCannotAllBeRoutedIsNotAcknowledgedAndItsRepeatAddsTheRest() throws Exception {
        String both = orders(idoc("1", ""), idoc("2", "<CIMTYP>Z</CIMTYP>"));
        serve("shop", RULES.replace("match: {}", "match: {interface: ORDERS.ORDERS05}"));

        assertThat(call(PLAIN, both).statusCode()).isEqualTo(500);
        changeRules(RULES);
        assertThat(call(PLAIN, both).statusCode()).isEqualTo(200);

        assertThat(numbers(2)).containsExactly("1", "2");
    }

    @Test
    void anIdocWithoutANumberIsNotTakenAheadOfOneThatIsRefused() throws Exception {
        String both = orders(idoc("0000", ""), idoc("2", "<CIMTYP>Z</CIMTYP>"));
        serve("shop", RULES.replace("match: {}", "match: {interface: ORDERS.ORDERS05}"));

        HttpResponse<String> refusal = call(PLAIN, both);
        changeRules(RULES);
        assertThat(call(PLAIN, both).statusCode()).isEqualTo(200);

        assertThat(numbers(2)).containsExactly("0000", "2");
        assertThat(refusal.statusCode()).isEqualTo(500);
        assertThat(refusal.body()).contains("IDoc 2");
    }

    @Test
    void anIdocWithoutANumberIsNotTakenAheadOfOneThatAnExtendedDeterminationRefuses() throws Exception {
        String both = orders(idoc("0000", ""), idoc("2", "<CIMTYP>Z</CIMTYP>"));
        RouteBuilder.addRoutes(
                context,
                routes -> routes.from("direct:who")
                        .setBody(exchange -> "<Receivers><Receiver><Service>"
                                + (exchange.getMessage().getBody(String.class).contains("CIMTYP") ? "X" : "A")
                                + "</Service></Receiver></Receivers>"));
        serve("shop", RULES.replace("{to: [A]}", "{fromEndpoint: 'direct:who', authorised: [A]}"));

        assertThat(call(PLAIN, both).body()).contains("IDoc 2 is refused");
        changeRules(RULES);
        assertThat(call(PLAIN, both).statusCode()).isEqualTo(200);

        assertThat(numbers(2)).containsExactly("0000", "2");
    }

    @Test
    void aFileWhoseLaterIdocIsRefusedGivesItsUnnumberedOneOnce() throws Exception {
        Path in = Files.createDirectories(folder.resolve("in"));
        Files.writeString(in.resolve("a.xml"), orders(idoc("0000", ""), idoc("2", "<CIMTYP>Z</CIMTYP>")));
        String rules =
                RULES.replace(ERP, ERP + ", endpoint: 'file:{{folder}}/in?readLockMinAge=50&moveFailed=refused'");
        serve("shop", rules.replace("match: {}", "match: {interface: ORDERS.ORDERS05}"));
        context.addRoutes(new SourceRoutes(component.rulesSource().current().senders(), "direct:in"));
        eventually().until(() -> Files.exists(in.resolve("refused/a.xml")));

        changeRules(rules);
        Files.move(in.resolve("refused/a.xml"), in.resolve("a.xml"));

        assertThat(numbers(2)).containsExactly("0000", "2");
    }

    @Test
    void foldersGiveTheSameMessagesAsTheServer() throws Exception {
        Path in = Files.createDirectories(folder.resolve("in"));
        Files.writeString(
                Files.createDirectories(folder.resolve("json")).resolve("a.json"), "{\"Order\":{\"No\":\"007\"}}");
        Files.writeString(Files.createDirectories(folder.resolve("soap")).resolve("a.xml"), soap("<Call/>"));
        Files.writeString(in.resolve("a.xml"), orders(idoc("1", ""), idoc("2", "")));
        serve(
                "shop",
                "senders: [" + ERP + "}, " + ERP + ", endpoint: 'file:{{folder}}/in?readLockMinAge=50'},"
                        + " {service: J, format: json, endpoint: 'file:{{folder}}/json?readLockMinAge=50'},"
                        + " {service: S, format: soap, endpoint: 'file:{{folder}}/soap?readLockMinAge=50'}]\n" + TO_A);
        context.addRoutes(new SourceRoutes(component.rulesSource().current().senders(), "direct:in"));
        received("a", 4);

        call(PLAIN, orders(idoc("2", ""), idoc("3", "")));

        assertThat(bodies("a", 5))
                .contains(DECLARATION + "<Order><No>007</No></Order>")
                .anyMatch(body -> body.startsWith(DECLARATION + "<Call"));
        assertThat(numbers(5)).containsSubsequence("1", "2", "3");
        stored(Status.CONFLICT, 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"json", "soap", "idoc"})
    void aFileThatCannotBeReadIsSetAside(String format) throws Exception {
        Path in = Files.createDirectories(folder.resolve("in"));
        Files.write(in.resolve("bad"), (format.equals("json") ? "{\"a\":" : "<a>ü</a>").getBytes(ISO_8859_1));
        serve(
                "shop",
                "senders: [{service: S, format: " + format
                        + ", endpoint: 'file:{{folder}}/in?readLockMinAge=50&moveFailed=refused'}]\n" + TO_A);

        context.addRoutes(new SourceRoutes(component.rulesSource().current().senders(), "direct:in"));

        eventually().until(() -> Files.exists(in.resolve("refused/bad")));
    }

    @Test
    void aSavedIdocIsReadAsTheServerReadsIt() throws Exception {
        serve("shop", RULES);
        String document = orders(idoc("1", ""));
        call(PLAIN, document);
        Message delivered = received("a", 1).get(0);
        RuleSet rules = component.rulesSource().current();

        RoutingInput tried = MessageReader.savedFrom(
                rules,
                MessageReader.sourceOf(rules, Address.parse("ERP"), "").orElseThrow(),
                Content.of(document.getBytes(UTF_8)),
                "a.xml",
                new DefaultExchange(context),
                IllegalArgumentException::new);

        XiHeader header = XiHeaders.of(delivered);
        assertThat(tried.header().messageId()).isEqualTo(header.messageId());
        assertThat(tried.header().queueId()).isEqualTo(header.queueId());
        assertThat(tried.header().dynamicConfiguration()).isEqualTo(header.dynamicConfiguration());
        assertThat(tried.payload().toBytes()).isEqualTo(delivered.getBody(byte[].class));
    }

    private List<String> numbers(int count) {
        return received("a", count).stream()
                .map(message -> attribute(XiHeaders.of(message), "IDoc", "DOCNUM"))
                .toList();
    }
}
