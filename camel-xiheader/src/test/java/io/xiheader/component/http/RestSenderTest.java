// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.http.host.JdkHost;
import io.xiheader.queue.Status;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RestSenderTest extends Partners {
    private static final String ORDERS =
            "{service: APP, interface: Order_Out, format: json, jsonRoot: Order, path: '/RESTAdapter/orders/{id}'";

    @RegisterExtension
    final Camels camels = new Camels();

    static String example(String language, int number) throws Exception {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(Files.readString(Path.of("../docs/soap-rest-idoc.md")))
                .results()
                .toList()
                .get(number)
                .group(1)
                .replace("version: 1\n", "");
    }

    @Test
    void theManualsShopAndAppGetTheirPrices() throws Exception {
        CamelContext erp = camels.start(routes -> {
            routes.from("xiheader:server?port=0&username=CAMEL&password=secret")
                    .validate(routes.header(XiHeaderConstants.INTERFACE).isEqualTo("Price_In"))
                    .process(exchange -> assertThat(exchange.getMessage().getBody(String.class))
                            .contains(":PriceRequest", "urn:example:prices", "<Material>000042</Material>"))
                    .setBody(routes.constant(
                            "<PriceResponse><Material>000042</Material><Price>9.5</Price></PriceResponse>"));
        });
        context.getPropertiesComponent()
                .addInitialProperty(
                        "erp", "http://127.0.0.1:" + HttpSteps.port(erp).orElseThrow());
        context.getPropertiesComponent().addInitialProperty("erp.password", "secret");
        serve("shop", example("yaml", 0));

        HttpResponse<String> shop = call(SOAP + "?channel=:SHOP:CC_Prices", example("xml", 0));
        HttpResponse<String> app =
                call("/RESTAdapter/price", "{\"Material\": \"000042\"}", "Content-Type", "application/json");

        assertThat(saaj(shop).getSOAPBody().getTextContent()).isEqualTo("0000429.5");
        assertThat(app.body()).isEqualTo(example("json", 0).strip());
        assertThat(app.headers().firstValue("Content-Type")).contains("application/json");
    }

    @Test
    void pathMethodAndQueryBecomeAttributes() throws Exception {
        serve(
                "shop",
                "senders: [" + ORDERS + ", method: [GET, PUT]}, {service: APP, interface: New_Out, format: json,"
                        + " path: /RESTAdapter/orders/new}]\n" + TO_A);

        assertThat(request("GET", "/RESTAdapter/orders/00%2F7+1?qos=high&j_password=x", new byte[0])
                        .statusCode())
                .isEqualTo(200);
        XiHeader header = XiHeaders.of(received("a", 1).get(0));
        call("/RESTAdapter/orders/new", "{\"New\":{}}");
        HttpResponse<String> wrongMethod = call("/RESTAdapter/orders/7", "{}");

        assertThat(attribute(header, "REST", "id")).isEqualTo("00/7+1");
        assertThat(attribute(header, "REST", "operation")).isEqualTo("GET");
        assertThat(attribute(header, "REST", "qos")).isEqualTo("high");
        assertThat(attribute(header, "REST", "j_password")).isNull();
        assertThat(bodies("a", 2)).containsExactly(DECLARATION + "<Order/>", DECLARATION + "<New/>");
        assertThat(wrongMethod.statusCode()).isEqualTo(405);
        assertThat(wrongMethod.headers().firstValue("Allow")).contains("GET, PUT");
    }

    @Test
    void aPathThatWouldTakeTheWholeServerIsRefused() {
        assertThatThrownBy(() -> serve("shop", "senders: [{service: APP, format: json, path: '/{any}'}]\n" + TO_A))
                .hasMessageContaining("fixed name");
    }

    @Test
    void badJsonIsRefusedInJson() throws Exception {
        serve("shop", "senders: [" + ORDERS + "}]\n" + TO_A);

        for (String bad : List.of("{\"a\":", "", "<a/>", "{\"a b\":1}")) {
            HttpResponse<String> answer = call("/RESTAdapter/orders/7", bad);
            assertThat(answer.statusCode()).as(bad).isEqualTo(400);
            assertThat(answer.body()).startsWith("{\"error\":{\"code\":").contains("JSON");
        }
        stored(Status.DELIVERED, 0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void pathsFollowTheRulesOnEitherServer(boolean jdk) throws Exception {
        if (jdk) {
            HttpOptions options = new HttpOptions();
            options.setPort(0);
            context.getRegistry().bind("host", JdkHost.of(context, options));
        }
        start(TO_A, routes -> {
            routes.from("xiheader:server?username=shop&password=secret" + (jdk ? "" : "&port=0"))
                    .to("direct:in");
            queued(routes);
        });
        assertThat(call("/api/v1/7/lines", "{}").statusCode()).isEqualTo(404);

        changeRules("senders: [" + ORDERS.replace("/RESTAdapter/orders/{id}", "/api/v1/{id}/lines") + "}]\n" + TO_A);
        assertThat(call("/api/v1/7/lines", "{}").statusCode()).isEqualTo(200);
        assertThat(call("/api/v1/7/lines", "{}", "Authorization", "").statusCode())
                .isEqualTo(401);

        changeRules("senders: [" + ORDERS + "}]\n" + TO_A);
        assertThat(call("/api/v1/7/lines", "{}").statusCode()).isEqualTo(404);
        assertThat(call("/RESTAdapter/orders/7", "{}").statusCode()).isEqualTo(200);
        received("a", 2);
    }

    @Test
    void aPostedTextPassesItsSendersConversion() throws Exception {
        serve("shop", """
                conversions:
                  lines: {fields: [No, Text], separator: ";", document: Lines}
                senders: [{service: OLD, format: payload, path: /lines, conversion: lines, queueId: Q}]
                """ + TO_A);

        assertThat(call("/lines", "1;x\n2;y;z;w\n").statusCode()).isEqualTo(400);
        assertThat(call("/lines", "3;x\n4;y\n").statusCode()).isEqualTo(200);

        assertThat(bodies("a", 1).get(0)).contains("<No>3<", "<No>4<");
    }

    @Test
    void aPayloadComesAsItIsAtBothOfPisAddresses() throws Exception {
        serve("shop", "senders: [{service: OLD, format: payload, qualityOfService: ExactlyOnce}]\n" + TO_A);
        String id = MessageId.random().toString();
        String java =
                "/HttpAdapter/HttpMessageServlet?interfaceNamespace=urn:t&interface=I&senderService=OLD&senderParty=";
        byte[] text = "Müller;1".getBytes(ISO_8859_1);

        assertThat(request("POST", java + "&qos=EO&msgguid=" + id, text).statusCode())
                .isEqualTo(200);
        assertThat(request("POST", "/sap/xi/adapter_plain?namespace=urn:t&interface=I&service=OLD&msgguid=" + id, text)
                        .statusCode())
                .isEqualTo(200);
        assertThat(call(java + "&qos=be", "x").body()).contains("asks for BestEffort");

        stored(Status.DELIVERED, 1);
        assertThat(received("a", 1).get(0).getBody(byte[].class)).isEqualTo(text);
        assertThat(XiHeaders.of(received("a", 1).get(0)).senderInterface()).hasToString("urn:t^I");
    }
}
