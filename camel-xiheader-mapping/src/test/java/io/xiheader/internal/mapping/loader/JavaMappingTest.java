// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.loader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sap.aii.mapping.api.AbstractTransformation;
import com.sap.aii.mapping.api.DynamicConfigurationKey;
import com.sap.aii.mapping.api.StreamTransformationException;
import com.sap.aii.mapping.api.TransformationInput;
import com.sap.aii.mapping.api.TransformationOutput;
import com.sap.aii.mapping.lookup.Channel;
import com.sap.aii.mapping.lookup.LookupException;
import com.sap.aii.mapping.lookup.LookupService;
import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.internal.message.XiDocuments;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import javax.tools.ToolProvider;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.junit.jupiter.api.Test;

class JavaMappingTest extends MappingTestSupport {
    public static class Packer extends AbstractTransformation {
        private int calls;

        @Override
        public void transform(TransformationInput in, TransformationOutput out) throws StreamTransformationException {
            try {
                getTrace().addDebugMessage("packing");
                var attachments = out.getOutputAttachments();
                attachments.setAttachment(attachments.create(
                        "original",
                        "text/xml",
                        in.getInputPayload().getInputStream().readAllBytes()));
                in.getDynamicConfiguration().put(DynamicConfigurationKey.create(FILE, "FileName"), "out.csv");
                out.getOutputHeader().setContentType("text/csv");
                String line = in.getInputHeader().getSenderService() + ";"
                        + in.getInputParameters().getInt("Plant") + ";" + ++calls;
                out.getOutputPayload().getOutputStream().write(line.getBytes(UTF_8));
                out.getOutputPayload().getOutputStream().close();
            } catch (IOException e) {
                throw new StreamTransformationException("I/O", e);
            }
        }
    }

    public static class Asker extends AbstractTransformation {
        @Override
        public void transform(TransformationInput in, TransformationOutput out) throws StreamTransformationException {
            try {
                Channel erp = in.getInputParameters().getChannel("Erp");
                LookupService.getRfcAccessor(erp)
                        .call(LookupService.getXmlPayload(in.getInputPayload().getInputStream()))
                        .getContent()
                        .transferTo(out.getOutputPayload().getOutputStream());
                Object row = LookupService.getDataBaseAccessor(LookupService.getChannel("DB", "CC_Db"))
                        .execute("select")
                        .getRows()
                        .next();
                out.getOutputPayload()
                        .getOutputStream()
                        .write(((Map<?, ?>) row).get("NAME").toString().getBytes(UTF_8));
            } catch (IOException | LookupException e) {
                throw new StreamTransformationException(e.getMessage());
            }
        }
    }

    @Test
    void aMappingReadsAndSetsAllOfTheMessageOnANewInstance() throws Exception {
        String uri = "xiheader:map:class:" + Packer.class.getName();
        send(uri + "?Plant=1000", "<o/>");

        Message mapped = send(uri + "?Plant=1000", "<o/>");

        assertThat(mapped.getBody(String.class)).isEqualTo("SHOP;1000;1");
        assertThat(mapped.getHeader(Exchange.CONTENT_TYPE)).isEqualTo("text/csv");
        assertThat(XiHeaders.of(mapped).dynamicConfiguration().get(FILE, "FileName"))
                .contains("out.csv");
        assertThat(XiDocuments.attachments(mapped).get(0).content().toBytes())
                .asString()
                .isEqualTo("<o/>");
        assertFailsForGood(uri, "<o/>", "The parameter Plant has no value");
    }

    @Test
    void lookUpsCallTheNamedEndpointsAndAreRetriedIfThoseFail() throws Exception {
        context.getPropertiesComponent().addInitialProperty("lookup.CC_Db", "direct:db");
        start("", routes -> {
            routes.from("direct:erp").transform(routes.simple("answer to ${body}"));
            routes.from("direct:db").process(exchange -> exchange.getMessage().setBody(List.of(Map.of("name", "row"))));
            routes.from("direct:down").errorHandler(routes.noErrorHandler()).throwException(new IOException("down"));
        });
        String uri = "xiheader:map:class:" + Asker.class.getName() + "?Erp=CC_Rfc";

        assertThat(text(uri + "&lookup.CC_Rfc=direct:erp", "<q/>")).isEqualTo("answer to <q/>row");
        assertFailsForGood(uri, "<q/>", "lookup.CC_Rfc");
        assertThatThrownBy(() -> send(uri + "&lookup.CC_Rfc=direct:down", "<q/>"))
                .isInstanceOfSatisfying(
                        XiException.class,
                        failure -> assertThat(failure.isRetryable()).isTrue());
    }

    @Test
    void aStreamTransformationRunsFromItsJar() throws Exception {
        Path source = write("Old.java", """
                public class Old implements com.sap.aii.mapping.api.StreamTransformation {
                    java.util.Map map;
                    public void setParameter(java.util.Map map) { this.map = map; }
                    public void execute(java.io.InputStream in, java.io.OutputStream out) {
                        try {
                            out.write(Old.class.getResourceAsStream("/table.txt").readAllBytes());
                            out.write(map.get(com.sap.aii.mapping.api.StreamTransformationConstants.INTERFACE).toString().getBytes());
                        } catch (java.io.IOException e) { throw new RuntimeException(e); }
                    }
                }""");
        String api = Path.of(AbstractTransformation.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI())
                .toString();
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", api, source.toString()))
                .isZero();
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(folder.resolve("old.jar")))) {
            jar.putNextEntry(new JarEntry("Old.class"));
            Files.copy(folder.resolve("Old.class"), jar);
            jar.putNextEntry(new JarEntry("table.txt"));
            jar.write("from the jar: ".getBytes(UTF_8));
        }

        Path operation = write("om.yaml", "operationMapping: OM\njars: [old.jar]\nrequest: ['class:Old']");

        assertThat(text("xiheader:map:file:" + operation, "x")).isEqualTo("from the jar: Order_Out");
        assertThatThrownBy(() -> send("xiheader:map:class:Old", "x")).hasStackTraceContaining("There is no such class");
    }
}
