// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical;

import static io.xiheader.internal.mapping.graphical.Box.call;
import static io.xiheader.internal.mapping.graphical.Box.constant;
import static io.xiheader.internal.mapping.graphical.Box.source;
import static io.xiheader.internal.mapping.graphical.Draft.field;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.exchange.XiException;
import java.nio.file.Path;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MessageMappingRouteTest {
    @TempDir
    Path folder;

    @Test
    @SuppressWarnings("try")
    void uriGivesParametersAndReadingsAndAFailureIsPermanent() throws Exception {
        new Draft(folder)
                .out(field("A", 1, 1, call("add", source("/In/V"), constant("$Step"))))
                .load();
        String uri = "xiheader:map:file:" + folder.resolve("mapping/test.mmap") + "?Step=2";
        try (CamelContext context = new DefaultCamelContext()) {
            context.start();
            Exchange failed = context.createProducerTemplate()
                    .send(uri, exchange -> exchange.getMessage().setBody("<In><V/></In>"));
            Exchange mapped = context.createProducerTemplate()
                    .send(
                            uri + "&reading.emptyNumber=zero",
                            exchange -> exchange.getMessage().setBody("<In><V/></In>"));

            assertThat(failed.getException(XiException.class).isRetryable()).isFalse();
            assertThat(failed.getException())
                    .hasMessageContainingAll("test.mmap", "/Out/A fails at add", "reading.emptyNumber=zero");
            assertThat(mapped.getMessage().getBody(String.class)).endsWith("<Out><A>2</A></Out>");
        }
    }
}
