// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.migration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import io.xiheader.console.ConsoleSettings;
import io.xiheader.internal.cli.Cli;
import io.xiheader.internal.cli.options.CamelSettings;
import io.xiheader.internal.cli.server.StandaloneServer;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.IOConsumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Takes the sample's landscape from its exports to the replay, and then runs it. */
class MigrationSampleTest {
    private static final Path SAMPLE = Path.of("../samples/migration");

    @TempDir
    Path folder;

    private Path landscape;
    private Cli imported;

    @BeforeEach
    void importIt() {
        landscape = folder.resolve("landscape");
        imported = Cli.run("import", SAMPLE.resolve("exports"), "--out", landscape);
        assertThat(imported.exit()).as(imported.err()).isZero();
    }

    @Test
    void theManualShowsWhatIsWritten() throws IOException {
        String rules = Files.readString(landscape.resolve("rules.yaml"));

        assertThat(Files.readString(Path.of("../docs/migration.md")))
                .contains(
                        imported.out().replace("\r", "").replace(landscape + File.separator, "landscape/"),
                        Files.readString(landscape.resolve("values.properties")),
                        rules.substring(rules.indexOf("senders:"), rules.indexOf("\nrouting:")));
    }

    @Test
    void theReplayPassesAndFindsAWrongValue() throws IOException {
        Object[] replay = {"test", "--rules", landscape.resolve("rules.yaml"), SAMPLE.resolve("cases")};
        assertThat(Cli.run("check", landscape.resolve("rules.yaml")).exit()).isZero();
        assertThat(Cli.run(replay).out()).contains("2 passed, 0 failed");

        Path values = landscape.resolve("values.csv");
        Files.writeString(values, Files.readString(values).replace("756", "757"));
        assertThat(Cli.run(replay).out()).contains("PI sent '756', the mapping gives '757'");
    }

    @Test
    void itRunsOnceItsValuesAreFilledIn() throws Exception {
        run(url -> {}, "/orders ");
    }

    @Test
    void aChannelsQueryArrivesAsPiWouldSendIt() throws Exception {
        run(this::importWithQuery, "/orders\\?(?=.*MessageId=[0-9a-fA-F-]{36})(?=.*note=a(%20|\\+)b%26c%2Bd).* ");
    }

    private void importWithQuery(String url) throws IOException {
        Path exports = folder.resolve("exports");
        PathUtils.copyDirectory(SAMPLE.resolve("exports"), exports);
        Path channels = exports.resolve("directory/channels.xml");
        String setting = "<Name>%s</Name><Value>%s</Value></AdapterSpecificAttribute><AdapterSpecificAttribute>";
        Files.writeString(
                channels,
                Files.readString(channels)
                        .replace(
                                "<Name>useAuth",
                                setting.formatted("XMBWS.TargetURL", url + "?note=a%20b%26c%2Bd")
                                        + setting.formatted("XMBWS.UseEncoded", 1)
                                        + setting.formatted("XMBWS.UseQueryString", 1)
                                        + "<Name>useAuth"));
        landscape = folder.resolve("second");
        assertThat(Cli.run("import", exports, "--out", landscape).exit()).isZero();
    }

    /** Runs the landscape once the ERP system's URL is known. The pattern is for the URI that this system is called at. */
    private void run(IOConsumer<String> withUrl, String uriPattern) throws Exception {
        List<String> calls = new CopyOnWriteArrayList<>();
        HttpServer erp = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        erp.createContext("/orders", call -> {
            String login = call.getRequestHeaders().getFirst("Authorization");
            String body = new String(call.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
            calls.add(call.getRequestURI() + " " + login + " "
                    + call.getRequestHeaders().getFirst("SOAPAction") + " " + body);
            call.getResponseHeaders().add("WWW-Authenticate", "Basic realm=\"erp\"");
            call.sendResponseHeaders(login == null ? 401 : 202, -1);
            call.close();
        });
        erp.start();
        String url = "http://127.0.0.1:" + erp.getAddress().getPort() + "/orders";
        withUrl.accept(url);
        Path bank = Files.createDirectories(folder.resolve("bank"));
        Path ledger = Files.createDirectories(folder.resolve("ledger"));
        Files.copy(SAMPLE.resolve("statement.csv"), bank.resolve("statement.csv"));
        CamelSettings settings = new CamelSettings();
        settings.single.putAll(Map.of(
                "channel.CC_Bank_File.folder",
                bank.toString(),
                "channel.CC_Ledger_File.folder",
                ledger.toString(),
                "channel.CC_Erp_SOAP.url",
                url,
                "channel.CC_Erp_SOAP.password",
                "p&ss+1"));

        try (StandaloneServer server = new StandaloneServer(settings.newContext())) {
            server.component().setRules("file:" + landscape.resolve("rules.yaml"));
            server.component().setDataDirectory(folder.resolve("data").toString());
            server.component().getHttp().setHost("127.0.0.1");
            server.component().getHttp().setPort(0);
            server.component().getHttp().setUsername("shop");
            server.component().getHttp().setPassword("secret");
            server.start(new ConsoleSettings().admin("admin", "secret"));

            HttpRequest order = HttpRequest.newBuilder(
                            URI.create(server.address() + "/XISOAPAdapter/MessageServlet?channel=:SHOP:CC_Shop_SOAP"))
                    .header("Authorization", basic("shop:secret"))
                    .header("Content-Type", "text/xml")
                    .POST(HttpRequest.BodyPublishers.ofFile(SAMPLE.resolve("order-soap.xml")))
                    .build();
            HttpResponse<String> answer = HttpClient.newHttpClient().send(order, HttpResponse.BodyHandlers.ofString());
            assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);

            await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
                assertThat(calls)
                        .anySatisfy(call -> assertThat(call)
                                .containsPattern("^" + uriPattern)
                                .contains(
                                        basic("PI_SHOP:p&ss+1"),
                                        "urn:example:erp:create",
                                        "<Plant>1000</Plant><Country>040</Country>"));
                assertThat(ledger.toFile().listFiles((parent, name) -> name.matches("statement.+\\.xml")))
                        .singleElement()
                        .satisfies(file -> assertThat(file).content().contains("<Account>AT02</Account>"));
                assertThat(bank.resolve("statement.csv")).doesNotExist();
            });
        } finally {
            erp.stop(0);
        }
    }

    private static String basic(String login) {
        return "Basic " + Base64.getEncoder().encodeToString(login.getBytes(StandardCharsets.UTF_8));
    }
}
