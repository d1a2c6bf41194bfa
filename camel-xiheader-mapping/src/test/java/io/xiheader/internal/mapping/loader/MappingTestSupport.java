// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.LambdaRouteBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** A real context, with its mappings in a folder. */
abstract class MappingTestSupport {
    static final String XSL = "xmlns:xsl='http://www.w3.org/1999/XSL/Transform'";
    static final String FILE = "http://sap.com/xi/XI/System/File";

    @TempDir
    Path folder;

    final CamelContext context = new DefaultCamelContext();
    final XiHeaderComponent component = XiHeaderComponent.of(context);
    final XiHeader.Builder header = XiHeader.builder()
            .messageId(MessageId.random())
            .sender(Address.parse("SHOP"))
            .senderInterface(new InterfaceName("Order_Out", "urn:shop"));
    ProducerTemplate template;

    @AfterEach
    void stop() {
        context.stop();
    }

    Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    String stylesheet(String name, String version, String namespaces, String content) throws IOException {
        return "xiheader:map:file:"
                + write(
                        name,
                        "<xsl:stylesheet version='%s' %s %s>%s</xsl:stylesheet>"
                                .formatted(version, XSL, namespaces, content));
    }

    static String asText(String template) {
        return "<xsl:output method='text'/><xsl:template match='/'>" + template + "</xsl:template>";
    }

    void start(String rules, LambdaRouteBuilder routes) throws Exception {
        component.setRules("file:" + write("rules.yaml", "version: 1\n" + rules));
        component.setDataDirectory(folder.resolve("data").toString());
        component.getStore().setRetryDelay(java.time.Duration.ofMillis(20));
        RouteBuilder.addRoutes(context, routes);
        context.start();
        template = context.createProducerTemplate();
    }

    Message send(String uri, Object body) throws Exception {
        if (template == null) {
            start("", routes -> {});
        }
        Exchange done = template.send(uri, exchange -> {
            XiHeaders.set(exchange.getMessage(), header.build());
            exchange.getMessage().setBody(body);
        });
        if (done.getException() != null) {
            throw done.getException();
        }
        return done.getMessage();
    }

    String text(String uri, Object body) throws Exception {
        return send(uri, body).getBody(String.class);
    }

    void assertFailsForGood(String uri, Object body, String reason) {
        assertThatThrownBy(() -> send(uri, body))
                .hasMessageContaining(reason)
                .isInstanceOfSatisfying(
                        XiException.class,
                        failure -> assertThat(failure.isRetryable()).isFalse());
    }
}
