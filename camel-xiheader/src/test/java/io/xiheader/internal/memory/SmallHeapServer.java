// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.memory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.http.HttpSteps;
import io.xiheader.internal.engine.Engines;
import io.xiheader.internal.format.xi.Samples;
import io.xiheader.queue.MessageFilter;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;

/** Server, rules, queue and delivery in a JVM with 256 MB, which ends at its first lack of memory. */
final class SmallHeapServer implements AutoCloseable {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final Path folder;
    private final Process process;
    private final URI url;
    private int questions;

    SmallHeapServer(Path folder, String rules) throws IOException {
        this.folder = folder;
        saveRules(rules);
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-XX:+Use" + System.getProperty("xiheader.collector", "Serial") + "GC",
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + folder,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Child.class.getName())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        url = URI.create("http://127.0.0.1:" + ask("port") + "/sap/xi/engine");
    }

    void saveRules(String rules) throws IOException {
        Files.move(
                Files.writeString(folder.resolve("next"), rules),
                folder.resolve("rules.yaml"),
                StandardCopyOption.ATOMIC_MOVE);
    }

    /** Posts the message under a new id. */
    CompletableFuture<HttpResponse<String>> post(String message) {
        return HTTP.sendAsync(
                HttpRequest.newBuilder(url)
                        .header("Content-Type", Samples.TYPE)
                        .POST(HttpRequest.BodyPublishers.ofString(
                                message.replace(Samples.ID, UUID.randomUUID().toString())))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    String ask(String question) throws IOException {
        Path answer = folder.resolve("answer" + questions++);
        new PrintStream(process.getOutputStream(), true, UTF_8).println(question);
        await().atMost(Duration.ofMinutes(2)).until(() -> Files.exists(answer) || !process.isAlive());
        if (!process.isAlive()) {
            throw new AssertionError("The server has ended: " + Files.readString(folder.resolve("log")));
        }
        return Files.readString(answer);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    static final class Child {
        private static MemoryBudget.Reservation taken;

        private Child() {}

        public static void main(String[] arguments) throws Exception {
            CamelContext camel = new DefaultCamelContext();
            XiHeaderComponent component = XiHeaderComponent.of(camel);
            component.setRules("file:rules.yaml");
            component.setDataDirectory("data");
            RouteBuilder.addRoutes(camel, r -> {
                r.from("xiheader:server?port=0&anonymous=true")
                        .to("xiheader:determine")
                        .to("xiheader:queue:main");
                r.from("xiheader:queue:main").to("xiheader:deliver");
            });
            camel.start();
            BufferedReader questions = new BufferedReader(new InputStreamReader(System.in, UTF_8));
            int number = 0;
            for (String question = questions.readLine(); question != null; question = questions.readLine()) {
                Path answer = Files.writeString(Path.of("answer"), answer(question, camel));
                Files.move(answer, Path.of("answer" + number++));
            }
            System.exit(0);
        }

        /** Also takes the places of those who may wait, so that the next is refused at once. */
        private static String takeTheMemory() {
            taken = MemoryBudget.HEAP.reserve(Long.MAX_VALUE);
            List<Thread> waiters = Stream.generate(() ->
                            new Thread(() -> MemoryBudget.HEAP.reserve(10 << 20).close()))
                    .limit(32)
                    .toList();
            waiters.forEach(Thread::start);
            await().until(() -> waiters.stream().allMatch(waiter -> waiter.getState() == Thread.State.TIMED_WAITING));
            return "";
        }

        private static String answer(String question, CamelContext camel) {
            var engine = Engines.of(camel);
            return switch (question) {
                case "port" -> Integer.toString(HttpSteps.port(camel).orElseThrow());
                case "rules" ->
                    engine.rulesSource()
                            .problem()
                            .map(Exception::getMessage)
                            .orElse(engine.rules().routing().size() + " entries, "
                                    + engine.rules().priorities().size() + " priorities");
                case "take the memory" -> takeTheMemory();
                case "free the memory" -> {
                    taken.close();
                    yield "";
                }
                case "list" ->
                    String.join(
                            "\n",
                            engine
                                    .operator()
                                    .orElseThrow()
                                    .list(MessageFilter.builder().build(), 1000)
                                    .stream()
                                    .map(line -> line.status() + " "
                                            + line.header().senderInterface().name())
                                    .toList());
                default -> throw new IllegalArgumentException(question);
            };
        }
    }
}
