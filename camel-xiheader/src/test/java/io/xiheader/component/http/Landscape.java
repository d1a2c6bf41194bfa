// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import static io.xiheader.component.http.Camels.basic;
import static io.xiheader.component.http.Camels.url;
import static io.xiheader.internal.format.xi.Samples.MANIFEST;
import static io.xiheader.internal.format.xi.Samples.RELIABLE;
import static io.xiheader.internal.format.xi.Samples.envelope;
import static io.xiheader.internal.format.xi.Samples.multipart;
import static io.xiheader.internal.format.xi.Samples.part;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import io.xiheader.component.EngineTestSupport;
import io.xiheader.format.xi.Envelope;
import io.xiheader.header.Address;
import io.xiheader.header.MessageId;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.format.xi.XiReader;
import io.xiheader.internal.http.login.PasswordHash;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.camel.builder.LambdaRouteBuilder;
import org.junit.jupiter.api.AfterEach;

/** A real server with logins, whose route is {@code direct:in}, and the XI systems that it sends to. */
abstract class Landscape extends EngineTestSupport {
    static final String SEVERAL = "shop erp guest";

    private final List<HttpServer> systems = new ArrayList<>();

    /** An XI system's endpoint for the rules, and the requests that it has had. */
    record Peer(String endpoint, List<String> requests) {
        List<Envelope> envelopes(int count) throws IOException {
            eventually().until(requests::size, size -> size == count);
            List<Envelope> envelopes = new ArrayList<>();
            for (String request : requests) {
                envelopes.add(XiReader.DEFAULT
                        .read(request.getBytes(UTF_8), null, new Spool())
                        .envelope());
            }
            return envelopes;
        }
    }

    @AfterEach
    final void stopSystems() {
        systems.forEach(system -> system.stop(0));
    }

    /** A system that always gives this answer; for an empty one, 202. */
    Peer peer(String answer) throws IOException {
        List<String> requests = new CopyOnWriteArrayList<>();
        HttpServer system = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        system.createContext("/", call -> {
            requests.add(new String(call.getRequestBody().readAllBytes(), UTF_8));
            byte[] body = answer.getBytes(UTF_8);
            call.getResponseHeaders().add("Content-Type", "text/xml");
            call.sendResponseHeaders(answer.isEmpty() ? 202 : 200, answer.isEmpty() ? -1 : body.length);
            call.getResponseBody().write(body);
            call.close();
        });
        system.start();
        systems.add(system);
        return new Peer(
                "xiheader:client:http://127.0.0.1:" + system.getAddress().getPort() + "/", requests);
    }

    void serve(String logins, String rules) throws Exception {
        serve(logins, rules, EngineTestSupport::queued);
    }

    /** The logins have blanks between them. {@code anonymous} lets in callers without one. */
    void serve(String logins, String rules, LambdaRouteBuilder routes) throws Exception {
        List<String> lines = new ArrayList<>();
        for (String login : logins.replace("anonymous", "").strip().split(" ", -1)) {
            lines.add(login + ": " + PasswordHash.of("secret", 1000));
        }
        String server = "xiheader:server?port=0&anonymous=" + logins.contains("anonymous") + "&loginsFile="
                + Files.write(folder.resolve("logins"), lines);
        start(rules, builder -> {
            builder.errorHandler(builder.noErrorHandler());
            builder.from(server).to("direct:in");
            routes.accept(builder);
        });
    }

    HttpResponse<byte[]> post(String login, String message) throws Exception {
        return Camels.post(url(context), message, "Authorization", basic(login + ":secret"));
    }

    /** Posts a message, and gives the answer's error code, or else OK. */
    String outcome(String login, String message) throws Exception {
        Envelope answer = Camels.answer(post(login, message)).envelope();
        return answer.error() == null ? "OK" : answer.error().code();
    }

    static String message(String sender, String receiver, String payload) {
        return message(MessageId.random(), sender, receiver, payload);
    }

    static String message(MessageId id, String sender, String receiver, String payload) {
        String main = main("ApplicationMessage", id, "", address("Sender", sender) + address("Receiver", receiver));
        return multipart(part("root@test", envelope(main + RELIABLE, MANIFEST)), part("doc@test", payload));
    }

    /** The message with requests for these acknowledgments, such as {@code SystemAck}. */
    static String asking(String message, String... kinds) {
        StringBuilder start = new StringBuilder("<x:ReliableMessaging");
        for (String kind : kinds) {
            start.append(' ').append(kind).append("Requested='true'");
        }
        return message.replace("<x:ReliableMessaging", start);
    }

    static String acknowledgment(String messageClass, MessageId copy, String sender, String status, String category) {
        String reference = "<x:RefToMessageId>" + copy + "</x:RefToMessageId>";
        return envelope(
                main(messageClass, MessageId.random(), reference, address("Sender", sender)) + "<x:Ack><x:Status>"
                        + status + "</x:Status><x:Category>" + category + "</x:Category></x:Ack>",
                "");
    }

    static String main(String messageClass, MessageId id, String reference, String addresses) {
        return "<x:Main versionMajor='3' versionMinor='0'><x:MessageClass>" + messageClass + "</x:MessageClass>"
                + "<x:ProcessingMode>asynchronous</x:ProcessingMode><x:MessageId>" + id + "</x:MessageId>" + reference
                + addresses + "<x:Interface namespace='urn:test'>Order</x:Interface></x:Main>";
    }

    private static String address(String role, String name) {
        Address address = Address.parse(name);
        return "<x:%s><x:Party>%s</x:Party><x:Service>%s</x:Service></x:%1$s>"
                .formatted(role, address.party().name(), address.service());
    }
}
