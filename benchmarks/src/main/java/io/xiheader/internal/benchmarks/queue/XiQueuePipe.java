// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks.queue;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiException;
import io.xiheader.header.Priority;
import io.xiheader.internal.benchmarks.fixture.RunningRoutes;
import io.xiheader.queue.Status;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.apache.camel.Exchange;
import org.apache.camel.Message;

/** Our queue with its default options, on one node or several. */
final class XiQueuePipe implements Pipe {
    static final String QUEUE = "xiheader:queue:main";

    private static final String DEAD = "Dead_Out";
    private static final String RULES = """
            version: 1
            receivers:
              - {service: LIVE, endpoint: "direct:live"}
              - {service: DEAD, endpoint: "direct:dead"}
            routing:
              - {match: {interface: Dead_Out}, rules: [{to: DEAD}]}
              - {match: {interface: ""}, rules: [{to: LIVE}]}
            """;

    private final List<RunningRoutes> nodes = new ArrayList<>();
    private final Ledger ledger = new Ledger();
    private final AtomicLong completed = new AtomicLong();
    private final AtomicInteger senders = new AtomicInteger();

    @SuppressWarnings("ThreadLocalUsage") // each pipe counts its own senders
    private final ThreadLocal<Integer> sender = ThreadLocal.withInitial(senders::getAndIncrement);

    private XiQueuePipe() {}

    static XiQueuePipe onSqlite(Path folder) throws Exception {
        XiQueuePipe pipe = new XiQueuePipe();
        pipe.addNode(component -> component.setDataDirectory(folder.toString()));
        return pipe;
    }

    /** The senders are spread over the nodes, and each stays with its own. */
    static XiQueuePipe onPostgres(DataSource store, int nodes) throws Exception {
        XiQueuePipe pipe = new XiQueuePipe();
        for (int i = 0; i < nodes; i++) {
            String name = "node" + i;
            pipe.addNode(component -> {
                component.setDataSource(store);
                component.setEngineName(name);
            });
        }
        return pipe;
    }

    /** With receiver determination and delivery, and a second receiver that is down. */
    static XiQueuePipe withDeadReceiver(Path folder) throws Exception {
        XiQueuePipe pipe = new XiQueuePipe();
        pipe.nodes.add(new RunningRoutes(routes -> {
            XiHeaderComponent component = RunningRoutes.component(routes, RULES);
            component.setDataDirectory(folder.toString());
            count(component, pipe.completed);
            routes.errorHandler(routes.noErrorHandler());
            routes.from(RunningRoutes.IN).to("xiheader:determine").to(QUEUE);
            routes.from(QUEUE).to("xiheader:deliver");
            routes.from("direct:live").process(pipe::receive);
            routes.from("direct:dead").throwException(new XiException(XiException.Prospect.RECEIVER_DOWN, "Down"));
        }));
        return pipe;
    }

    /** Counts the deliveries that the component's queue has committed. */
    static void count(XiHeaderComponent component, AtomicLong completed) {
        component.addQueueListener(event -> {
            if (event.status() == Status.DELIVERED) {
                completed.incrementAndGet();
            }
        });
    }

    private void addNode(Consumer<XiHeaderComponent> store) throws Exception {
        nodes.add(new RunningRoutes(routes -> {
            XiHeaderComponent component = XiHeaderComponent.of(routes.getContext());
            store.accept(component);
            count(component, completed);
            routes.from(RunningRoutes.IN).to(QUEUE);
            routes.from(QUEUE).process(this::receive);
        }));
    }

    private void receive(Exchange exchange) {
        Message message = exchange.getMessage();
        ledger.receive(message, Priority.parse(message.getHeader(XiHeaderConstants.PRIORITY, String.class)));
    }

    @Override
    public void send(long number) throws Exception {
        nodes.get(sender.get() % nodes.size())
                .send(message -> ledger.fill(message, number, XiHeaderConstants.MESSAGE_ID));
    }

    void sendToDeadReceiver(long number) throws Exception {
        nodes.get(0).send(message -> {
            ledger.fill(message, number, XiHeaderConstants.MESSAGE_ID);
            message.setHeader(XiHeaderConstants.INTERFACE, DEAD);
        });
    }

    /** How many messages the store holds undelivered. */
    long depth() {
        return XiHeaderComponent.of(nodes.get(0).context()).operator().orElseThrow().statistics().figures().stream()
                .mapToLong(figures -> figures.depth())
                .sum();
    }

    @Override
    public long completed() {
        return completed.get();
    }

    @Override
    public Ledger ledger() {
        return ledger;
    }

    @Override
    public void close() {
        nodes.forEach(RunningRoutes::close);
    }
}
