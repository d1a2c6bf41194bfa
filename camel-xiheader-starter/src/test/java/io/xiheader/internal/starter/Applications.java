// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.starter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.xiheader.component.XiHeaderComponent;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import org.apache.camel.CamelContext;
import org.apache.camel.Route;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/** Starts real applications. It uses only what Boot 3.5 and Boot 4 have in common, since the tests run on both. */
abstract class Applications {
    static final String XI = "camel.component.xiheader.";
    static final String ENGINE = "/sap/xi/engine";
    static final String LOGIN = "shop:secret";
    static final String RULES = """
            version: 1
            receivers:
              - {service: WAREHOUSE, endpoint: "file:{{test.folder}}/warehouse"}
            routing:
              - {name: orders, match: {senderService: SHOP}, rules: [{to: WAREHOUSE}]}
            """;
    static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @TempDir
    Path home;

    /** Of the next start. A later entry replaces an earlier one. */
    final List<String> defaults = new ArrayList<>();

    ConfigurableApplicationContext application;

    @EnableAutoConfiguration
    static class Application {}

    @BeforeEach
    void prepare() throws IOException {
        Files.writeString(home.resolve("orders.yaml"), RULES);
        defaults.addAll(List.of(
                "test.folder=" + home,
                "server.address=127.0.0.1",
                "server.port=0",
                "server.shutdown=immediate",
                "spring.main.banner-mode=off",
                "logging.level.root=error",
                "spring.autoconfigure.exclude=org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration,"
                        + "org.springframework.boot.autoconfigure.jdbc.DataSourceAutoConfiguration",
                "spring.security.user.password=other",
                XI + "rules=file:${test.folder}/orders.yaml",
                XI + "data-directory=${test.folder}/data",
                XI + "username=shop",
                XI + "password=secret"));
    }

    @AfterEach
    void stop() {
        if (application != null) {
            application.close();
        }
    }

    void start(String... properties) {
        start(Application.class, properties);
    }

    void start(Class<?> beans, String... properties) {
        application = builder(beans, properties).run();
    }

    SpringApplicationBuilder builder(Class<?> beans, String... properties) {
        return new SpringApplicationBuilder(Application.class, beans)
                .registerShutdownHook(false)
                .properties(defaults.toArray(String[]::new))
                .properties(properties);
    }

    CamelContext camel() {
        return application.getBean(CamelContext.class);
    }

    XiHeaderComponent component() {
        return XiHeaderComponent.of(camel());
    }

    List<String> routeIds() {
        return camel().getRoutes().stream().map(Route::getId).toList();
    }

    HttpRequest.Builder request(String path, String login) {
        String port = application.getEnvironment().getProperty("local.server.port");
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path));
        return login == null
                ? request
                : request.header("Authorization", "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)));
    }

    HttpResponse<String> get(String path, String login) throws Exception {
        return HTTP.send(request(path, login).build(), HttpResponse.BodyHandlers.ofString());
    }

    HttpResponse<String> post(String path, String login, String message) throws Exception {
        return HTTP.send(
                request(path, login)
                        .header("Content-Type", "multipart/related; boundary=part; type=\"text/xml\"")
                        .POST(HttpRequest.BodyPublishers.ofString(message))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    void expectDelivered(String payload) {
        await().atMost(Duration.ofSeconds(60))
                .ignoreExceptions()
                .untilAsserted(
                        () -> assertThat(home.resolve("warehouse").toFile().listFiles())
                                .anySatisfy(file -> assertThat(file).hasBinaryContent(payload.getBytes(UTF_8))));
    }

    static String order(String payload) {
        return """
                --part
                Content-Type: text/xml

                <s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/" xmlns="http://sap.com/xi/XI/Message/30">
                <s:Header><Main versionMajor="3" versionMinor="0">
                <MessageClass>ApplicationMessage</MessageClass><ProcessingMode>asynchronous</ProcessingMode>
                <MessageId>%s</MessageId><TimeSent>2026-03-02T08:15:00Z</TimeSent>
                <Sender><Service>SHOP</Service></Sender><Interface namespace="urn:orders">Order_Out</Interface></Main>
                <ReliableMessaging><QualityOfService>ExactlyOnce</QualityOfService></ReliableMessaging></s:Header>
                <s:Body><Manifest xmlns:x="http://www.w3.org/1999/xlink"><Payload x:href="cid:main">
                <Name>MainDocument</Name><Type>Application</Type></Payload></Manifest></s:Body></s:Envelope>
                --part
                Content-ID: <main>
                Content-Type: application/xml

                %s
                --part--
                """.replace("\n", "\r\n").formatted(UUID.randomUUID(), payload);
    }
}
