// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks.queue;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.http.HttpSteps;
import io.xiheader.internal.benchmarks.fixture.RunningRoutes;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.camel.Processor;

/** The five-line route, with default options. */
final class XiHub implements HubUnderTest {
    private static final String RULES = """
            version: 1
            namespaces: {o: "urn:example:orders"}
            receivers:
              - {service: WAREHOUSE, endpoint: "direct:in"}
            routing:
              - match: {senderService: SHOP, interface: Order_Out}
                rules:
                  - {when: {xpath: "/o:Order/o:Summary/o:Payment", equals: invoice}, to: WAREHOUSE}
            priorities:
              - {name: orders, priority: high, match: {interface: Order*}}
            """;

    private final AtomicLong completed = new AtomicLong();
    private final RunningRoutes routes;

    XiHub(Path folder, String password, Processor receiver) throws Exception {
        routes = new RunningRoutes(builder -> {
            XiHeaderComponent component = RunningRoutes.component(builder, RULES);
            component.setDataDirectory(folder.resolve("ours").toString());
            XiQueuePipe.count(component, completed);
            builder.from("xiheader:server?port=0&username=" + USER + "&password=" + password)
                    .to("xiheader:determine")
                    .to(XiQueuePipe.QUEUE);
            builder.from(XiQueuePipe.QUEUE).to("xiheader:deliver");
            builder.from(RunningRoutes.IN).process(receiver);
        });
    }

    @Override
    public int port() {
        return HttpSteps.port(routes.context()).orElseThrow();
    }

    @Override
    public long completed() {
        return completed.get();
    }

    @Override
    public void close() {
        routes.close();
    }
}
