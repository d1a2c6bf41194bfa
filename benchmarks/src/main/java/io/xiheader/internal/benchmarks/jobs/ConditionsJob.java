// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks.jobs;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.header.HeaderField;
import io.xiheader.internal.benchmarks.fixture.RunningRoutes;
import io.xiheader.internal.benchmarks.fixture.SampleOrders;
import java.util.ArrayList;
import java.util.List;
import org.apache.camel.Message;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.support.builder.Namespaces;
import org.w3c.dom.Document;

/**
 * Finds the receivers of a 10 KB order by 20 conditions on 15 paths, each of which adds a receiver if it holds. Some
 * look at every item and some at the end, so that no contender can stop reading early.
 */
final class ConditionsJob implements ShortJob {
    private static final int SIZE = 10 * 1024;

    private static final List<Condition> CONDITIONS = List.of(
            new Condition("/o:Order/@type", "rush"),
            new Condition("/o:Order/o:Head/o:Country", "DE"),
            new Condition("/o:Order/o:Head/o:Country", "FR"),
            new Condition("/o:Order/o:Head/o:Country", "CH"),
            new Condition("/o:Order/o:Head/o:Country", "US"),
            new Condition("/o:Order/o:Head/o:Currency", "USD"),
            new Condition("/o:Order/o:Head/o:Channel", "phone"),
            new Condition("/o:Order/o:Head/o:Number", "0"),
            new Condition("/o:Order/o:Head/o:Customer/@group", "wholesale"),
            new Condition("/o:Order/o:Head/o:Customer/o:Id", "10001"),
            new Condition("/o:Order/o:Head/o:Customer/o:City", "Basel"),
            new Condition("/o:Order/o:Item/@category", "service"),
            new Condition("/o:Order/o:Item/o:Material", "M-999999"),
            new Condition("/o:Order/o:Item/o:Plant", "1000"),
            new Condition("/o:Order/o:Item/o:Plant", "2000"),
            new Condition("/o:Order/o:Item/o:Quantity/@unit", "KGM"),
            new Condition("//o:Hazard", "yes"),
            new Condition("/o:Order/o:Summary/o:Payment", "invoice"),
            new Condition("/o:Order/o:Summary/o:Payment", "card"),
            new Condition("/o:Order/o:Summary/o:Shipping", "air"));

    private final List<Input> inputs = List.of(
            new Input(SampleOrders.of(SIZE, "DE", "invoice"), List.of("R1", "R13", "R17")),
            new Input(SampleOrders.of(SIZE, "CH", "card"), List.of("R3", "R13", "R18")),
            new Input(SampleOrders.of(SIZE, "IT", "cash"), List.of("R13")));

    static void ours(RouteBuilder routes) {
        StringBuilder receivers = new StringBuilder("receivers:\n");
        StringBuilder routing = new StringBuilder("routing:\n  - match: {interface: Order_Out}\n    rules:\n");
        for (int i = 0; i < CONDITIONS.size(); i++) {
            receivers.append("  - {service: R%d, endpoint: 'direct:unused'}\n".formatted(i));
            routing.append("      - {when: {xpath: '%s', equals: '%s'}, to: R%d}\n"
                    .formatted(CONDITIONS.get(i).path, CONDITIONS.get(i).value, i));
        }
        RunningRoutes.component(
                routes, "version: 1\nnamespaces: {o: '" + SampleOrders.NAMESPACE + "'}\n" + receivers + routing);
        routes.from(RunningRoutes.IN).to("xiheader:determine");
    }

    static void dom(RouteBuilder routes) {
        Namespaces namespaces = new Namespaces("o", SampleOrders.NAMESPACE);
        RouteDefinition route = routes.from(RunningRoutes.IN);
        route.convertBodyTo(Document.class);
        for (int i = 0; i < CONDITIONS.size(); i++) {
            String receiver = "R" + i;
            route.choice()
                    .when()
                    .xpath(CONDITIONS.get(i).path + " = '" + CONDITIONS.get(i).value + "'", Boolean.class, namespaces)
                    .process(exchange -> add(receiver, exchange.getMessage()))
                    .end();
        }
    }

    private static void add(String receiver, Message message) {
        List<Object> receivers = new ArrayList<>();
        if (message.getHeader(XiHeaderConstants.RECEIVERS) instanceof List<?> earlier) {
            receivers.addAll(earlier);
        }
        receivers.add(receiver);
        message.setHeader(XiHeaderConstants.RECEIVERS, receivers);
    }

    @Override
    public int inputs() {
        return inputs.size();
    }

    @Override
    public void fill(Message message, int input) {
        message.setHeader(HeaderField.INTERFACE.camelHeader(), "Order_Out");
        message.setBody(inputs.get(input).order);
    }

    @Override
    public Object expected(int input) {
        return inputs.get(input).receivers;
    }

    @Override
    public Object answer(Message message) {
        return message.getHeader(XiHeaderConstants.RECEIVERS);
    }

    private record Condition(String path, String value) {}

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Input(byte[] order, List<String> receivers) {}
}
