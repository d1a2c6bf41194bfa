// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.host;

import io.xiheader.component.http.HttpCall;
import io.xiheader.component.http.HttpHost;
import io.xiheader.content.Content;
import io.xiheader.internal.message.Bodies;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.security.cert.X509Certificate;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.component.platform.http.PlatformHttpComponent;
import org.apache.camel.component.platform.http.spi.PlatformHttpEngine;
import org.apache.camel.support.service.ServiceHelper;
import org.jspecify.annotations.Nullable;

/** Serves through a consumer of any {@code platform-http} engine. The engine may have read the whole request by then. */
final class PlatformHost implements HttpHost {
    private final CamelContext context;

    PlatformHost(CamelContext context) {
        this.context = context;
    }

    static boolean hasOtherEngine(CamelContext context) {
        PlatformHttpEngine configured = context.hasComponent("platform-http") instanceof PlatformHttpComponent component
                ? component.getEngine()
                : null;
        return Stream.concat(
                        Stream.ofNullable(configured),
                        context.getRegistry().findByType(PlatformHttpEngine.class).stream())
                .anyMatch(engine -> !engine.getClass().getName().contains("Vertx"));
    }

    @Override
    public Closeable serve(String path, Consumer<HttpCall> handler) throws Exception {
        String prefix = path.replaceFirst("/\\*$", "");
        org.apache.camel.Consumer consumer = context.getEndpoint(
                        "platform-http:" + prefix + "?useStreaming=true&matchOnUriPrefix=true")
                .createConsumer(exchange -> handler.accept(new Call(exchange.getMessage())));
        ServiceHelper.startService(consumer);
        return () -> ServiceHelper.stopAndShutdownService(consumer);
    }

    private record Call(Message message) implements HttpCall {
        @Override
        public String method() {
            return Objects.toString(header(Exchange.HTTP_METHOD), "");
        }

        @Override
        public String uri() {
            String path = Objects.toString(header(Exchange.HTTP_URI), "").split("\\?", 2)[0];
            String query = header(Exchange.HTTP_QUERY);
            return query == null ? path : path + "?" + query;
        }

        @Override
        public @Nullable String header(String name) {
            return message.getHeader(name, String.class);
        }

        @Override
        public String remoteAddress() {
            return "an unknown address";
        }

        @Override
        public @Nullable X509Certificate clientCertificate() {
            return null;
        }

        @Override
        public InputStream body() {
            return Objects.requireNonNullElse(message.getBody(InputStream.class), InputStream.nullInputStream());
        }

        @Override
        public void respond(int status, Map<String, String> headers, Content body) throws IOException {
            message.removeHeaders("*"); // the engine would send the request's headers back
            try (InputStream in = body.open()) {
                Bodies.set(message, Bodies.spool(message.getExchange()).add(in));
            }
            message.setHeader(Exchange.HTTP_RESPONSE_CODE, status);
            headers.forEach(message::setHeader);
        }
    }
}
