// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.demo;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.SubExchange;
import io.xiheader.internal.cli.demo.DemoOrders.Example;
import io.xiheader.internal.cli.io.BadInputException;
import io.xiheader.internal.cli.io.EnvironmentSecrets;
import io.xiheader.internal.cli.io.EnvironmentSecrets.Login;
import io.xiheader.internal.cli.io.Terminal;
import io.xiheader.internal.cli.message.MessagePoster;
import io.xiheader.internal.cli.options.CamelSettings;
import io.xiheader.internal.cli.options.TlsOptions;
import io.xiheader.internal.cli.server.ConsoleLogins;
import io.xiheader.internal.cli.server.StandaloneServer;
import io.xiheader.internal.http.login.Password;
import io.xiheader.internal.routes.StandardRoutes;
import io.xiheader.internal.support.ErrorTexts;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.QueueOperator;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Route;
import org.apache.camel.support.RoutePolicySupport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "demo", description = "Sends example orders through a real server, and shows the urgent ones overtake.")
public final class DemoCommand implements Callable<Integer> {
    private static final int PATIENCE_SECONDS = 60;

    @Spec
    CommandSpec spec;

    @Option(names = "--once", description = "Print the outcome and exit.")
    boolean once;

    @Option(names = "--port", paramLabel = "N", description = "The port (default: any free one).")
    int port;

    private final BlockingQueue<Delivered> deliveries = new LinkedBlockingQueue<>();
    private volatile boolean watching = true;

    @Override
    public Integer call() throws Exception {
        PrintWriter out = spec.commandLine().getOut();
        Path folder = Files.createTempDirectory("xiheader-demo-");
        Login login = EnvironmentSecrets.senderLogin().orElseGet(() -> new Login("demo", Password.random()));
        CamelSettings settings = new CamelSettings();
        settings.single.put("outbox", folder.resolve("out").toString());
        CamelContext context = settings.newContext();
        context.addRoutePolicyFactory((camel, id, route) -> StandardRoutes.DELIVERY.equals(id) ? new Watcher() : null);
        try (StandaloneServer server = new StandaloneServer(context)) {
            configure(server, folder, login);
            context.addRoutes(DemoTraffic.billing());
            ConsoleLogins console = ConsoleLogins.of(context);
            server.start(console.settings());
            String url = server.address() + StandaloneServer.PATH;

            // Delivery waits until all are queued, so that the urgent ones have a backlog to overtake.
            context.getRouteController().suspendRoute(StandardRoutes.DELIVERY);
            List<Example> examples = DemoOrders.create();
            send(examples, url, login);
            QueueOperator operator = server.component().operator().orElseThrow();
            int waiting = operator.list(MessageFilter.ALL, Integer.MAX_VALUE).size();
            out.printf("%d XI messages went over HTTP to %s.%n", examples.size(), url);
            out.printf(
                    "The rules made %d copies, which waited in the queue on disk. Then delivery was switched on:%n%n",
                    waiting);
            context.getRouteController().resumeRoute(StandardRoutes.DELIVERY);

            Terminal.table(out, "  ", outcome(examples, waiting));
            watching = false;
            out.printf("%nUrgent messages overtake. The others keep a share, so that none starves.%n");
            out.printf("The rules, and the receivers' folders with their files, are in %s%n", folder);
            if (!once) {
                out.printf("%nThe server goes on until Ctrl+C. To send it a message:%n");
                String password = EnvironmentSecrets.senderLogin().isPresent()
                        ? ""
                        : "XIHEADER_USER=demo XIHEADER_PASSWORD=" + login.password() + " ";
                out.printf("  %s./xiheader send examples/rush-order.xi %s%n", password, url);
                out.printf("%n%s%n", console.announcement(server.address()));
                out.printf(
                        "  Orders keep coming for a quarter of an hour, and blocked invoices wait for your restart.%n%n");
                DemoTraffic.start(new MessagePoster(url, Optional.of(login), new TlsOptions()));
                server.awaitShutdown();
            }
        }
        return 0;
    }

    private void configure(StandaloneServer server, Path folder, Login login) throws IOException {
        Path rules = folder.resolve("rules.yaml");
        try (InputStream bundled = DemoCommand.class.getResourceAsStream("examples/rules.yaml")) {
            String example = new String(Objects.requireNonNull(bundled).readAllBytes(), StandardCharsets.UTF_8);
            Files.writeString(rules, once ? example : DemoTraffic.withBilling(example));
        }
        server.component().setRules("file:" + rules);
        server.component().setDataDirectory(folder.resolve("data").toString());
        server.component().getQueue().setWorkers(1); // so that the sequence of deliveries is clear
        server.component().getHttp().setPort(port);
        server.component().getHttp().setUsername(login.user());
        server.component().getHttp().setPassword(login.password());
    }

    private static void send(List<Example> examples, String url, Login login) throws IOException {
        try (MessagePoster client = new MessagePoster(url, Optional.of(login), new TlsOptions())) {
            for (Example example : examples) {
                try (SubExchange call = client.send(example.message())) {
                    call.failure().ifPresent(failure -> {
                        throw new BadInputException(ErrorTexts.of(failure), failure);
                    });
                }
            }
        }
    }

    private List<List<String>> outcome(List<Example> examples, int copies) throws InterruptedException {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("DELIVERED", "SENT", "MESSAGE", "FROM", "TO", "PRIORITY"));
        for (int place = 1; place <= copies; place++) {
            Delivered copy = deliveries.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
            if (copy == null) {
                throw new BadInputException("Only " + (place - 1) + " of " + copies + " copies were delivered");
            }
            int sent = IntStream.range(0, examples.size())
                    .filter(i -> examples.get(i).header().messageId().equals(copy.header.originalMessageId()))
                    .findAny()
                    .orElseThrow();
            rows.add(List.of(
                    ordinal(place),
                    ordinal(sent + 1),
                    examples.get(sent).title(),
                    copy.header.sender().toString(),
                    copy.header.receiver().toString(),
                    copy.priority));
        }
        return rows;
    }

    private static String ordinal(int number) {
        return number + (number == 1 ? "st" : number == 2 ? "nd" : number == 3 ? "rd" : "th");
    }

    private record Delivered(XiHeader header, String priority) {}

    private final class Watcher extends RoutePolicySupport {
        @Override
        public void onExchangeBegin(Route route, Exchange exchange) {
            if (!watching) {
                LockSupport.parkNanos(DemoTraffic.DELIVERY_TIME.toNanos());
            }
        }

        @Override
        public void onExchangeDone(Route route, Exchange exchange) {
            if (watching && !exchange.isFailed()) {
                Message message = exchange.getMessage();
                Object rule = message.getHeader(XiHeaderConstants.PRIORITY_RULE);
                deliveries.add(new Delivered(
                        XiHeaders.of(message),
                        message.getHeader(XiHeaderConstants.PRIORITY)
                                + (rule == null ? "" : " (rule '" + rule + "')")));
            }
        }
    }
}
