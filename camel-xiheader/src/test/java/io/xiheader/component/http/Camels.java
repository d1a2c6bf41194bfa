// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.format.xi.Samples;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.internal.format.xi.XiReader;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.LambdaRouteBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Camel contexts, each an engine of its own, that are stopped after the test. */
final class Camels implements AfterEachCallback {
    static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final List<CamelContext> contexts = new ArrayList<>();

    CamelContext create() {
        CamelContext context = new DefaultCamelContext();
        context.getShutdownStrategy().setTimeout(10);
        XiHeaderComponent.of(context).setEngineName("engine" + contexts.size());
        contexts.add(context);
        return context;
    }

    CamelContext start(LambdaRouteBuilder routes) throws Exception {
        return start(create(), routes);
    }

    static CamelContext start(CamelContext context, LambdaRouteBuilder routes) throws Exception {
        RouteBuilder.addRoutes(context, routes);
        context.start();
        return context;
    }

    static String url(CamelContext context) {
        return "http://127.0.0.1:" + HttpSteps.port(context).orElseThrow() + "/sap/xi/engine";
    }

    static HttpResponse<byte[]> post(String url, String body, String... headers) throws Exception {
        return post(url, body.getBytes(UTF_8), headers);
    }

    static HttpResponse<byte[]> post(String url, byte[] body, String... headers) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url))
                .header("Content-Type", Samples.TYPE)
                .POST(HttpRequest.BodyPublishers.ofByteArray(body));
        return HTTP.send(
                (headers.length == 0 ? request : request.headers(headers)).build(),
                HttpResponse.BodyHandlers.ofByteArray());
    }

    static HttpResponse<String> get(String url) throws Exception {
        return HTTP.send(HttpRequest.newBuilder(URI.create(url)).build(), HttpResponse.BodyHandlers.ofString());
    }

    static XiMessage answer(HttpResponse<byte[]> response) throws IOException {
        return XiReader.DEFAULT.read(
                response.body(), response.headers().firstValue("Content-Type").orElseThrow(), new Spool());
    }

    static String basic(String login) {
        return "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
    }

    @Override
    public void afterEach(ExtensionContext test) {
        contexts.forEach(CamelContext::stop);
    }
}
