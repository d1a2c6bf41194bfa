// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.xiheader.header.XiHeader;
import jakarta.xml.soap.MessageFactory;
import jakarta.xml.soap.MimeHeaders;
import jakarta.xml.soap.SOAPConstants;
import jakarta.xml.soap.SOAPMessage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;

/** Callers and receivers that do not speak the XI protocol. */
abstract class Partners extends Landscape {
    static final String SOAP = "/XISOAPAdapter/MessageServlet";
    static final String DECLARATION = "<?xml version='1.0' encoding='UTF-8'?>";
    static final String TO_A = """
            receivers: [{service: A, endpoint: 'mock:a'}]
            routing: [{name: all, match: {}, rules: [{to: [A]}]}]
            """;

    final List<Request> requests = new CopyOnWriteArrayList<>();
    private final List<HttpServer> receivers = new ArrayList<>();

    record Request(String method, String uri, Headers headers, String body) {
        String header(String name) {
            return headers.getFirst(name);
        }
    }

    @AfterEach
    final void stopReceivers() {
        receivers.forEach(receiver -> receiver.stop(0));
    }

    /** The URL of a receiver that notes each request, and always gives this answer. */
    String receiver(int status, String type, String answer) throws IOException {
        return receiver(call -> {
            String body = new String(call.getRequestBody().readAllBytes(), UTF_8);
            requests.add(new Request(
                    call.getRequestMethod(), call.getRequestURI().toString(), call.getRequestHeaders(), body));
            call.getResponseHeaders().add("Content-Type", type);
            call.getResponseHeaders().add("Location", "/elsewhere");
            call.getResponseHeaders().add("WWW-Authenticate", "Basic realm=\"test\"");
            call.sendResponseHeaders(status, answer.isEmpty() ? -1 : 0);
            call.getResponseBody().write(answer.getBytes(UTF_8));
            call.close();
        });
    }

    String receiver(HttpHandler handler) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", handler);
        server.setExecutor(Executors.newCachedThreadPool());
        server.start();
        receivers.add(server);
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    String base() {
        return "http://127.0.0.1:" + HttpSteps.port(context).orElseThrow();
    }

    /** Posts as the login {@code shop}, unless the headers say otherwise. */
    HttpResponse<String> call(String uri, String body, String... headers) throws Exception {
        return request("POST", uri, body.getBytes(UTF_8), headers);
    }

    HttpResponse<String> request(String method, String uri, byte[] body, String... headers) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(base() + uri))
                .header("Authorization", Camels.basic("shop:secret"))
                .header("Content-Type", "text/xml")
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
        for (int i = 0; i < headers.length; i += 2) {
            request.setHeader(headers[i], headers[i + 1]);
        }
        return Camels.HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    static String soap(String body) {
        return "<s:Envelope xmlns:s='http://schemas.xmlsoap.org/soap/envelope/'><s:Body>" + body
                + "</s:Body></s:Envelope>";
    }

    static String fault(String code, String detail) {
        return soap("<s:Fault><faultcode>s:" + code + "</faultcode><faultstring>No way</faultstring><detail>" + detail
                + "</detail></s:Fault>");
    }

    static SOAPMessage saaj(HttpResponse<String> answer) throws Exception {
        return saaj(answer.headers().firstValue("Content-Type").orElseThrow(), answer.body());
    }

    static SOAPMessage saaj(String type, String body) throws Exception {
        MimeHeaders headers = new MimeHeaders();
        headers.addHeader("Content-Type", type);
        return MessageFactory.newInstance(SOAPConstants.DYNAMIC_SOAP_PROTOCOL)
                .createMessage(headers, new ByteArrayInputStream(body.getBytes(UTF_8)));
    }

    static String idoc(String number, String more) {
        return "<IDOC BEGIN='1'><EDI_DC40 SEGMENT='1'><MANDT>100</MANDT><DOCNUM>" + number
                + "</DOCNUM><IDOCTYP>ORDERS05</IDOCTYP><MESTYP>ORDERS</MESTYP><SNDPOR>SAPERP</SNDPOR>" + more
                + "</EDI_DC40><E1EDK01 SEGMENT='1'><BELNR>" + number + "</BELNR></E1EDK01></IDOC>";
    }

    static String orders(String... idocs) {
        return "<ORDERS05>\n" + String.join("\n", idocs) + "\n</ORDERS05>";
    }

    static String attribute(XiHeader header, String adapter, String name) {
        return header.dynamicConfiguration()
                .get("http://sap.com/xi/XI/System/" + adapter, name)
                .orElse(null);
    }
}
