// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.form;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.MessageId;
import io.xiheader.routing.Conversion;
import io.xiheader.routing.ConversionOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextFormTest {
    private static final Conversion STOCK = Conversion.EMPTY
            .with(ConversionOption.DOCUMENT, "Stock")
            .with(ConversionOption.SEPARATOR, ";")
            .with(ConversionOption.FIELDS, "Item, Name");

    private final CamelContext context = new DefaultCamelContext();
    private ProducerTemplate template;

    @TempDir
    Path folder;

    @BeforeEach
    void start() {
        XiHeaderComponent.of(context).setDataDirectory(folder.resolve("data").toString());
        context.getRegistry().bind("stock", STOCK.with(ConversionOption.ENCODING, "IBM850"));
        context.getRegistry().bind("lines", STOCK.with(ConversionOption.RECORDSETS_PER_MESSAGE, "1"));
        context.start();
        template = context.createProducerTemplate();
    }

    @AfterEach
    void stop() {
        context.stop();
    }

    @Test
    void aRouteNeedsNoRulesFile() throws Exception {
        Path fixed = Files.writeString(folder.resolve("fixed.yaml"), "lengths: [2, 3]\n");
        RouteBuilder.addRoutes(
                context,
                routes -> routes.from("direct:in")
                        .to("xiheader:read?conversion=stock")
                        .to("xiheader:write?conversion=file:" + fixed));

        assertThat(template.requestBody("direct:in", "1;Öl".getBytes("IBM850"), String.class))
                .isEqualTo("1 Öl \n");
        assertThat(template.requestBody("direct:in", "1;Öl", String.class)).isEqualTo("1 Öl \n");
    }

    @Test
    void theTextTravelsInsideAWireForm() {
        String written = template.requestBody(
                "xiheader:write?conversion=lines&format=hdr", "<a><b><Item>1</Item></b></a>", String.class);

        assertThat(written).endsWith("</Header>1;\n");
        assertThat(template.requestBody("xiheader:read?conversion=stock", written, String.class))
                .contains("<Item>1</Item>");
    }

    @Test
    void aSplitGivesEachMessageAnIdThatItGetsAgainAndABadLineStopsAll() throws Exception {
        List<MessageId> ids = new ArrayList<>();
        List<String> bodies = new ArrayList<>();
        RouteBuilder.addRoutes(
                context,
                routes -> routes.from("direct:in")
                        .to("xiheader:read?conversion=lines")
                        .split(routes.body())
                        .streaming()
                        .to("xiheader:read")
                        .process(exchange -> {
                            ids.add(XiHeaders.of(exchange.getMessage()).messageId());
                            bodies.add(exchange.getMessage().getBody(String.class));
                        }));
        String id = MessageId.random().toString();

        template.sendBodyAndHeader("direct:in", "1;a\n2;b", XiHeaderConstants.MESSAGE_ID, id);
        template.sendBodyAndHeader("direct:in", "1;a\n2;b", XiHeaderConstants.MESSAGE_ID, id);
        assertThatThrownBy(() -> template.sendBody("direct:in", "1;a\n2;b\n3"))
                .hasRootCauseMessage("Line 3 has 1 field, but Record has 2");

        assertThat(ids).hasSize(4).endsWith(ids.get(0), ids.get(1));
        assertThat(ids.get(0)).isNotEqualTo(ids.get(1));
        assertThat(bodies.get(1)).contains("<Item>2</Item>").doesNotContain("<Item>1</Item>");
    }

    @Test
    void aConversionThatCannotRunFailsItsRouteAtTheStart() {
        context.getRegistry().bind("half", Conversion.EMPTY.with(ConversionOption.SEPARATOR, ";"));

        assertThatThrownBy(() ->
                        context.getEndpoint("xiheader:read?conversion=half").createProducer())
                .hasMessageContaining("needs document");
        assertThatThrownBy(() ->
                        context.getEndpoint("xiheader:read?conversion=other").createProducer())
                .hasMessageContaining("no conversion other");
    }
}
