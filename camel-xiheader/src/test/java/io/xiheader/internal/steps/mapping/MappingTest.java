// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.component.EngineTestSupport;
import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.QualityOfService;
import io.xiheader.queue.Status;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Map;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MappingTest extends EngineTestSupport {
    private static final String RULES = """
            receivers: [{service: A, endpoint: "direct:a"}]
            routing:
              - name: all
                match: {}
                rules:
                  - to:
                      - service: A
                        interface: Order_In
                        namespace: "urn:a"
                        mapping: "xiheader:map:file:{{folder}}/request.xsl"
                        responseMapping: "direct:response"
                        faultMapping: "direct:fault"
            """;

    private void stylesheet(String template) throws IOException {
        Path file = folder.resolve("request.xsl");
        Instant later =
                Files.exists(file) ? Files.getLastModifiedTime(file).toInstant().plusSeconds(2) : Instant.now();
        Files.writeString(folder.resolve("request.new"), """
                <xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
                  <xsl:output omit-xml-declaration="yes"/>
                  <xsl:param name="SenderService"/><xsl:param name="ReceiverService"/><xsl:param name="Interface"/>
                  <xsl:param name="ConversationId"/>
                  <xsl:template match="/">%s</xsl:template>
                </xsl:stylesheet>""".formatted(template));
        Files.setLastModifiedTime(folder.resolve("request.new"), FileTime.from(later));
        Files.move(folder.resolve("request.new"), file, StandardCopyOption.ATOMIC_MOVE);
    }

    private void startWith(Processor provider) throws Exception {
        start(RULES, routes -> {
            queued(routes);
            routes.from("direct:a").to("mock:a").process(provider);
            routes.from("direct:response").transform(routes.simple("response ${body}"));
            routes.from("direct:fault").transform(routes.simple("fault ${body}"));
        });
    }

    @Test
    void aStylesheetGetsTheHeaderUnderPisNamesAndNoSendersHeader() throws Exception {
        stylesheet(
                "<m s='{$SenderService}' r='{$ReceiverService}' i='{$Interface}' c='{$ConversationId}'><xsl:value-of select='/o'/></m>");
        startWith(exchange -> {});

        template.sendBodyAndHeaders(
                "direct:in",
                "<?xml version='1.0' encoding='ISO-8859-1'?><o>Müller</o>",
                Map.of(
                        XiHeaderConstants.SENDER_SERVICE,
                        "SHOP",
                        XiHeaderConstants.INTERFACE,
                        "Order_Out",
                        "ConversationId",
                        "planted"));

        Message mapped = received("a", 1).get(0);
        assertThat(mapped.getBody(String.class)).isEqualTo("<m s=\"SHOP\" r=\"A\" i=\"Order_Out\" c=\"\">Müller</m>");
        assertThat(XiHeaders.of(mapped).receiverInterface()).isEqualTo(new InterfaceName("Order_In", "urn:a"));
    }

    @Test
    void mendingAStylesheetMendsTheMessagesThatWait() throws Exception {
        stylesheet("<m/>");
        startWith(exchange -> {});
        stylesheet("<xsl:value-of select='1 +'/>");
        send(from("SHOP", "Order"), "<o/>");
        assertThat(stored(Status.RETRYING, 1).get(0).error()).contains("request.xsl cannot be loaded");

        stylesheet("<mended/>");

        assertThat(bodies("a", 1)).containsExactly("<mended/>");
    }

    @Test
    void aTerminatingMessageFailsForGoodWithItsText() throws Exception {
        stylesheet(
                "<xsl:message terminate='yes'>Company code <xsl:value-of select='o'/> is not maintained</xsl:message>");
        startWith(exchange -> {});

        send(from("SHOP", "Order"), "<o>4711</o>");

        assertThat(stored(Status.FAILED, 1)).singleElement().satisfies(failed -> {
            assertThat(failed.error()).contains("Company code 4711 is not maintained");
            assertThat(failed.attempts()).isEqualTo(1);
        });
    }

    @Test
    void aMissingStylesheetStopsTheStart() {
        assertThatThrownBy(() -> startWith(exchange -> {})).hasStackTraceContaining("request.xsl: no such file");
    }

    @Test
    void rulesWithAMissingStylesheetComeIntoForceOnceItIsThere() throws Exception {
        stylesheet("<m/>");
        startWith(exchange -> {});
        RuleSet before = component.rulesSource().current();

        changeRules(RULES.replace("request.xsl", "next.xsl"));

        assertThat(component.rulesSource().current()).isSameAs(before);
        assertThat(component.rulesSource().problem().orElseThrow()).hasMessageContaining("next.xsl");
        Files.copy(folder.resolve("request.xsl"), folder.resolve("next.xsl"));
        eventually().until(() -> component.rulesSource().problem().isEmpty());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.xsl  | <o xsl:version='3.0' xmlns:xsl='http://www.w3.org/1999/XSL/Transform'/> | XSLT 3.0
            a.xsl  | <o xsl:version='1.0' xmlns:xsl='http://www.w3.org/1999/XSL/Transform' xmlns:d='java.util.Date' a='{d:new()}'/> | java.util.Date
            a.mmap | <xiObj/>            | a message mapping
            a.yaml | operationMapping: A | an operation mapping
            """)
    void withoutTheModuleOtherKindsAreRefusedByName(String name, String text, String kind) throws Exception {
        Path file = Files.writeString(folder.resolve(name), text);

        assertThatThrownBy(() -> start("", routes -> routes.from("direct:in").to("xiheader:map:file:" + file)))
                .hasStackTraceContaining(kind)
                .hasStackTraceContaining("io.xiheader:camel-xiheader-mapping");
    }

    @Test
    void noEntityOfThePayloadIsResolved() throws Exception {
        stylesheet("<m><xsl:value-of select='/o'/></m>");
        startWith(exchange -> {});
        Path secret = Files.writeString(folder.resolve("secret"), "classified");

        Exchange call = send(
                from("SHOP", "Order").qualityOfService(QualityOfService.BEST_EFFORT),
                "<!DOCTYPE o [<!ENTITY e SYSTEM '" + secret.toUri() + "'>]><o>&e;</o>");

        assertThat(call.getException()).hasMessageContaining("its mapping failed");
        assertThat(mock("a").getReceivedExchanges()).isEmpty();
    }

    @Test
    void aDtdIsNotFetched() throws Exception {
        stylesheet("<m><xsl:value-of select='/o'/></m>");
        startWith(exchange -> {});

        send(
                from("SHOP", "Order"),
                "<!DOCTYPE o SYSTEM '" + folder.resolve("absent.dtd").toUri() + "'><o>1</o>");

        assertThat(bodies("a", 1)).containsExactly("<m>1</m>");
    }

    @ParameterizedTest
    @CsvSource({"ApplicationResponse, response answer", "ApplicationError, fault answer"})
    void anAnswerPassesTheMappingOfItsKind(String messageClass, String expected) throws Exception {
        stylesheet("<m/>");
        startWith(exchange -> {
            exchange.getMessage().setBody("answer");
            exchange.getMessage().setHeader(XiHeaderConstants.MESSAGE_CLASS, messageClass);
        });

        Message answer = send(from("SHOP", "Order").qualityOfService(QualityOfService.BEST_EFFORT), "<o/>")
                .getMessage();

        assertThat(answer.getBody(String.class)).isEqualTo(expected);
        assertThat(answer.getHeader(XiHeaderConstants.MESSAGE_CLASS)).isEqualTo(messageClass);
    }
}
