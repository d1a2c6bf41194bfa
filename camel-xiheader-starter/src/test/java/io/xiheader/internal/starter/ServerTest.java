// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.starter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.util.IOHelper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ApplicationEvent;
import org.springframework.context.ApplicationListener;

/** Spring Security is on the class path, with its defaults. */
class ServerTest extends Applications {
    @Test
    void theRulesAloneTakeAMessageToItsReceiver() throws Exception {
        start("server.servlet.context-path=/app");
        String large = "<Order>" + "ü".repeat(6 << 20) + "</Order>";

        HttpResponse<String> answer = post("/app" + ENGINE + "?type=entry", LOGIN, order(large));

        assertThat(answer.statusCode()).isEqualTo(200);
        assertThat(answer.body()).contains("SystemAck");
        expectDelivered(large);
    }

    @Test
    void aRestSenderCallsTheApplicationsWebServer() throws Exception {
        Files.writeString(
                home.resolve("orders.yaml"),
                RULES + "senders: [{service: SHOP, format: json, method: [PUT], path: '/RESTAdapter/orders/{id}'}]");
        start("server.servlet.context-path=/app");

        // With the content type that curl gives it, which a servlet container might take for a form.
        HttpResponse<String> answer = HTTP.send(
                request("/app/RESTAdapter/orders/7", LOGIN)
                        .header("Content-Type", "application/x-www-form-urlencoded")
                        .PUT(HttpRequest.BodyPublishers.ofString("{\"Order\":\"007\"}"))
                        .build(),
                HttpResponse.BodyHandlers.ofString());

        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
        expectDelivered("<?xml version='1.0' encoding='UTF-8'?><Order>007</Order>");
    }

    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void theLogSaysWhyARouteOfTheApplicationLeavesTheXiPathUnserved(CapturedOutput log) throws Exception {
        start(ConfigurationTest.OwnRoute.class, "step=xiheader:determine", "logging.level.root=warn");
        assertThat(log.getOut()).contains("own routes use xiheader:determine", "get 404", "standard-routes=true");
        stop();

        start(ConfigurationTest.OwnRoute.class, "step=xiheader:determine", XI + "standard-routes=true");
        assertThat(post(ENGINE, LOGIN, order("<Order/>")).statusCode()).isEqualTo(200);
    }

    @Test
    void eachRefusalReachesTheSender() throws Exception {
        start();

        assertThat(post(ENGINE, null, order("x".repeat(20 << 20))).statusCode()).isEqualTo(401);
        assertThat(post(ENGINE, "shop:wrong", order("<Order/>")).statusCode()).isEqualTo(401);
        assertThat(post(ENGINE, LOGIN, order("<Order/>").substring(0, 300)).body())
                .contains("Fault");
        assertThat(get("/actuator", LOGIN).statusCode())
                .as("the XI login opens nothing else")
                .isEqualTo(401);

        camel().getRouteController().stopRoute("xiheader-server");
        assertThat(post(ENGINE, LOGIN, order("<Order/>")).statusCode()).isEqualTo(503);
        assertThat(home.resolve("warehouse")).doesNotExist();
    }

    @Test
    void slowUploadsLeaveThreadsOfTheWebServerToAnotherLogin() throws Exception {
        start(XI + "anonymous=true");
        int port = application.getEnvironment().getRequiredProperty("local.server.port", Integer.class);
        List<Socket> uploads = new ArrayList<>();
        try {
            for (int i = 0; i < 260; i++) {
                Socket upload = new Socket(InetAddress.getLoopbackAddress(), port);
                uploads.add(upload);
                upload.getOutputStream()
                        .write(("POST " + ENGINE + " HTTP/1.1\r\nHost: x\r\nContent-Length: 50000\r\n\r\n<")
                                .getBytes(StandardCharsets.UTF_8));
            }

            // The web server itself gives up on a silent upload only after a minute.
            assertTimeoutPreemptively(Duration.ofSeconds(40), () -> {
                await().ignoreExceptions()
                        .until(() -> post(ENGINE, null, order("<Order/>")).statusCode() == 503);
                assertThat(post(ENGINE, LOGIN, order("<Order/>")).statusCode()).isEqualTo(200);
            });
        } finally {
            uploads.forEach(IOHelper::close);
        }
    }

    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void withoutALoginOneIsMadeUpAndTheLogSaysOnlyWhereItIs(CapturedOutput log) throws Exception {
        defaults.removeIf(property -> property.matches(XI + "(username|password)=.*"));
        start("logging.level.root=warn");
        String password = component().getHttp().getPassword();

        assertThat(log.getAll()).doesNotContain(password);
        Path file = Path.of(log.getAll().replaceFirst("(?s).* in the file (.*?\\.txt).*", "$1"));
        assertThat(file).hasParent(home.resolve("data")).hasContent(password);
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(post(ENGINE, null, order("<Order/>")).statusCode()).isEqualTo(401);
        assertThat(post(ENGINE, "sender:" + password, order("<Order/>")).statusCode())
                .isEqualTo(200);
    }

    @Test
    void aMessageThatComesBeforeCamelHasStartedIsToBeRetried() {
        AtomicInteger status = new AtomicInteger();
        ApplicationListener<ApplicationEvent> early = event -> {
            if (event.getClass().getSimpleName().endsWith("WebServerInitializedEvent")) {
                status.set(assertDoesNotThrow(
                        () -> post(ENGINE, LOGIN, order("<Order/>")).statusCode()));
            }
        };

        builder(Application.class)
                .initializers(context -> {
                    application = context;
                    context.addApplicationListener(early);
                })
                .run();

        assertThat(status).hasValue(503);
    }

    @Test
    void aFilterOrderAfterSpringSecurityPutsTheServerBehindIt() throws Exception {
        start(XI + "filter-order=0", XI + "anonymous=true");

        assertThat(post(ENGINE, null, order("<Order/>")).statusCode()).isEqualTo(401);
    }

    @Test
    void anApplicationWithoutAWebServerConsumesTheSources() throws Exception {
        Files.writeString(
                home.resolve("orders.yaml"),
                RULES + "senders: [{service: SHOP, interface: Order_Out, endpoint: 'file:{{test.folder}}/in'}]");
        Files.writeString(Files.createDirectory(home.resolve("in")).resolve("order.xml"), "<Order/>");

        start("spring.main.web-application-type=none");

        expectDelivered("<Order/>");
        assertThat(routeIds()).doesNotContain("xiheader-server");
    }
}
