// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.internal.benchmarks.fixture.RunningRoutes;
import io.xiheader.internal.benchmarks.fixture.SampleOrders;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import javax.xml.transform.stream.StreamSource;
import net.sf.saxon.s9api.Processor;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XsltExecutable;
import org.apache.camel.Message;
import org.apache.camel.builder.RouteBuilder;

/** Maps a 100 KB order to a sales order, from bytes to bytes. Each item has eight fields, seven of them computed. */
final class MappingJob implements ShortJob {
    private static final int SIZE = 100 * 1024;
    private static final List<String> COUNTRIES = List.of("DE", "CH");
    private static final String LINE = """
            <Line position="%d"><Article>1000/M-100200</Article><Text>HEXAGON BOLT M8 X 40</Text>\
            <Quantity>250</Quantity><Unit>ST</Unit><Amount>3125.00</Amount><Supply>warehouse</Supply>\
            <Hazard>no</Hazard></Line>""";

    private final List<byte[]> orders = COUNTRIES.stream()
            .map(country -> SampleOrders.of(SIZE, country, "card"))
            .toList();

    static void ours(RouteBuilder routes) {
        routes.from(RunningRoutes.IN).to("xiheader:map:classpath:io/xiheader/internal/benchmarks/jobs/order.mmap");
    }

    /** Saxon alone, without the cost of a component around it. */
    static void saxon(RouteBuilder routes) throws SaxonApiException {
        Processor saxon = new Processor(false);
        XsltExecutable stylesheet = saxon.newXsltCompiler()
                .compile(new StreamSource(Objects.requireNonNull(MappingJob.class.getResource("order.xsl"))
                        .toString()));
        routes.from(RunningRoutes.IN).process(exchange -> {
            byte[] order = exchange.getMessage().getBody(byte[].class);
            ByteArrayOutputStream out = new ByteArrayOutputStream(order.length);
            stylesheet.load30().transform(new StreamSource(new ByteArrayInputStream(order)), saxon.newSerializer(out));
            exchange.getMessage().setBody(out.toByteArray());
        });
    }

    @Override
    public int inputs() {
        return orders.size();
    }

    @Override
    public void fill(Message message, int input) {
        message.setBody(orders.get(input));
    }

    @Override
    public Object expected(int input) {
        long items = Pattern.compile("<Item ")
                .matcher(new String(orders.get(input), UTF_8))
                .results()
                .count();
        StringBuilder xml = new StringBuilder("""
                <?xml version="1.0" encoding="UTF-8"?><s:SalesOrder xmlns:s="urn:example:sales">\
                <Number>4711</Number><Customer>10042 Hamburg</Customer><Country>%s</Country>""".formatted(COUNTRIES.get(input)));
        for (int item = 1; item <= items; item++) {
            xml.append(LINE.formatted(item * 10));
        }
        return xml + "<Lines>" + items + "</Lines><Payment>card</Payment></s:SalesOrder>";
    }

    @Override
    public Object answer(Message message) {
        return message.getBody(String.class);
    }
}
