// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.xiheader.component.XiHeaderComponent;
import io.xiheader.internal.routes.StandardRoutes;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Writer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.camel.CamelContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Documents of 100 MB in each format, from the server to an HTTP receiver, in a JVM whose heap is smaller. */
class LargeDocumentsIT {
    private static final int MEGABYTES = 100;

    @Test
    void passInEveryFormat(@TempDir Path folder) throws Exception {
        Path log = folder.resolve("log");
        Process jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx96m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-XX:+UseSerialGC",
                        "-Djava.io.tmpdir=" + Files.createDirectory(folder.resolve("tmp")),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Run.class.getName(),
                        folder.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(jvm.waitFor(10, TimeUnit.MINUTES)).isTrue();
            assertThat(jvm.exitValue()).as(Files.readString(log)).isZero();
        } finally {
            jvm.destroyForcibly();
        }
    }

    static final class Run {
        /** Each kilobyte of a document holds one of these, and nothing else does. */
        private static final String MARKED = "~" + "x".repeat(999);

        private static final long MARKS = MEGABYTES * 1000L;
        private static final BlockingQueue<Long> RECEIVED = new LinkedBlockingQueue<>();

        private Run() {}

        @SuppressWarnings("CatchAndPrintStackTrace")
        public static void main(String[] arguments) {
            try {
                run(Path.of(arguments[0]));
                System.exit(0);
            } catch (Throwable failure) {
                failure.printStackTrace();
                System.exit(1);
            }
        }

        private static void run(Path folder) throws Exception {
            String[] envelope = Partners.soap("<a>|</a>").split("\\|", 2);
            Path soap = write(folder.resolve("soap"), envelope[0], MARKED, envelope[1]);
            HttpServer receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
            receiver.createContext("/", call -> {
                RECEIVED.add(marks(call.getRequestBody()));
                boolean answers = call.getRequestURI().getPath().equals("/soap");
                call.sendResponseHeaders(200, answers ? 0 : -1);
                try (OutputStream out = call.getResponseBody()) {
                    if (answers) {
                        Files.copy(soap, out);
                    }
                }
            });
            receiver.start();
            Path rules = Files.writeString(folder.resolve("rules.yaml"), """
                    version: 1
                    senders:
                      - {service: S, format: soap, path: /soap, qualityOfService: BestEffort}
                      - {service: C, format: json, path: /call, qualityOfService: BestEffort}
                      - {service: J, format: json, path: /json}
                      - {service: I, format: idoc, path: /idoc}
                      - {service: P, format: payload, path: /payload}
                    receivers:
                      - {service: RS, format: soap, endpoint: "URL/soap"}
                      - {service: RJ, format: json, endpoint: "URL/json"}
                      - {service: RI, format: idoc, endpoint: "URL/idoc"}
                      - {service: RP, endpoint: "URL/payload"}
                    routing:
                      - {match: {senderService: S}, rules: [{to: [RS]}]}
                      - {match: {senderService: C}, rules: [{to: [RS]}]}
                      - {match: {senderService: J}, rules: [{to: [RJ]}]}
                      - {match: {senderService: I}, rules: [{to: [RI]}]}
                      - {match: {senderService: P}, rules: [{to: [RP]}]}
                    """.replace(
                            "URL", "http://127.0.0.1:" + receiver.getAddress().getPort()));
            CamelContext engine = new Camels().create();
            XiHeaderComponent component = XiHeaderComponent.of(engine);
            component.setRules("file:" + rules);
            component.setDataDirectory(folder.resolve("data").toString());
            component.getHttp().setPort(0);
            component.getHttp().setAnonymous(true);
            engine.addRoutes(new StandardRoutes(List.of(), true));
            engine.start();
            String base = "http://127.0.0.1:" + HttpSteps.port(engine).orElseThrow();

            assertThat(post(base + "/soap", soap, MARKS)).isEqualTo(MARKS);
            assertThat(post(base + "/call", Files.writeString(folder.resolve("small"), "{\"a\":1}"), 0))
                    .isEqualTo(MARKS);
            post(base + "/payload", soap, MARKS);
            Path other = folder.resolve("other");
            post(base + "/json", write(other, "{\"a\":{\"i\":[", "{\"t\":\"" + MARKED + "\"},", "1]}}"), MARKS);
            String[] idoc = Partners.orders(Partners.idoc("1", "")).split("(?=</IDOC>)", 2);
            post(base + "/idoc", write(other, idoc[0], "<E><T>" + MARKED + "</T></E>", idoc[1]), MARKS);
        }

        /** Waits until the receiver has these marks, and gives those of the answer. */
        private static long post(String url, Path file, long marks) throws Exception {
            HttpResponse<InputStream> answer = Camels.HTTP.send(
                    HttpRequest.newBuilder(URI.create(url))
                            .POST(HttpRequest.BodyPublishers.ofFile(file))
                            .build(),
                    HttpResponse.BodyHandlers.ofInputStream());
            assertThat(answer.statusCode()).as(url).isEqualTo(200);
            long answered = marks(answer.body());
            assertThat(RECEIVED.poll(3, TimeUnit.MINUTES)).as(url).isEqualTo(marks);
            return answered;
        }

        private static Path write(Path file, String start, String each, String end) throws Exception {
            try (Writer out = Files.newBufferedWriter(file, UTF_8)) {
                out.write(start);
                for (long i = 0; i < MARKS; i++) {
                    out.write(each);
                }
                out.write(end);
            }
            return file;
        }

        private static long marks(InputStream in) throws IOException {
            long marks = 0;
            byte[] buffer = new byte[1 << 16];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                for (int i = 0; i < count; i++) {
                    marks += buffer[i] == '~' ? 1 : 0;
                }
            }
            return marks;
        }
    }
}
