// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real captures, through the commands. */
@EnabledIfSystemProperty(named = "xiheader.shared", matches = ".+")
class RealMessagesIT {
    private static final Path SAMPLES = Path.of(System.getProperty("xiheader.shared", ""), "samples/xi");

    @TempDir
    Path folder;

    @Test
    void inspectGivesExactlyTheExpectedFields() throws IOException {
        Map<String, Map<String, String>> expected = new TreeMap<>();
        Files.readAllLines(SAMPLES.resolve("EXPECTED.tsv")).stream()
                .skip(1)
                .map(line -> line.split("\t", 3))
                .forEach(row -> expected.computeIfAbsent(row[0], file -> new TreeMap<>())
                        .put(row[1], row[2]));

        assertThat(expected).isNotEmpty();
        for (String file : expected.keySet()) {
            JsonNode fields =
                    Cli.run("inspect", SAMPLES.resolve(file), "--json").json().get("fields");
            assertThat(new ObjectMapper().convertValue(fields, Object.class))
                    .as(file)
                    .isEqualTo(expected.get(file));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "18-abap-duplicate-ack.xml, DUPLICATE_DETECTED",
        "19-abap-fault.xml, INTERFACE_SIGNATURE_ERROR",
        "20-java-fault.xml, GENERAL",
        "21-cpi-fault.xml, MESSAGE",
        "22-cpi-fault-wrapped-text.xml, MESSAGE",
        "25-pasted-error-fragment.txt, ADAPTER.SOAP_EXCEPTION"
    })
    void aFaultIsShownAsAFault(String file, String code) throws IOException {
        assertThat(Cli.run("inspect", SAMPLES.resolve(file)).out())
                .startsWith("XI fault: ")
                .contains(code);
        assertThat(Cli.run("inspect", SAMPLES.resolve(file), "--json")
                        .json()
                        .at("/fault/code")
                        .asText())
                .isEqualTo(code);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n"})
    void runDeliversThePayloadsByteForByte(String lineEnd) throws Exception {
        Path rules = Files.writeString(folder.resolve("rules.yaml"), """
                version: 1
                receivers: [{service: ALL, endpoint: "file:out"}]
                routing: [{name: all, match: {}, rules: [{to: [ALL]}]}]
                """);
        try (JarProcess server = new JarProcess(
                folder, Map.of("XIHEADER_USER", "u", "XIHEADER_PASSWORD", "p"), "run", "--rules", rules, "--port", 0)) {
            URI url = URI.create(server.awaitUrl() + "?type=entry");
            for (String file : List.of(
                    "01-java-eo-http-request.http",
                    "03-java-eo.mime",
                    "05-java-eo-monitor-export.mime",
                    "08-abap-eo-no-payload.mime",
                    "24-java-eo-hand-trimmed.mime")) {
                String capture =
                        Files.readString(SAMPLES.resolve(file), ISO_8859_1).replaceAll("\r*\n", lineEnd);
                Path sidecar = SAMPLES.resolve(file + ".content-type");
                String type =
                        Files.exists(sidecar) ? Files.readString(sidecar) : find("(?im)^content-type: ?(.*)$", capture);
                String body = Files.exists(sidecar)
                        ? capture
                        : capture.substring(capture.indexOf(lineEnd + lineEnd) + 2 * lineEnd.length());

                HttpResponse<String> answer = HttpClient.newHttpClient()
                        .send(
                                HttpRequest.newBuilder(url)
                                        .header("Content-Type", type)
                                        .header(
                                                "Authorization",
                                                "Basic " + Base64.getEncoder().encodeToString("u:p".getBytes(UTF_8)))
                                        .POST(HttpRequest.BodyPublishers.ofString(body, ISO_8859_1))
                                        .build(),
                                HttpResponse.BodyHandlers.ofString());

                assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
                String payload = type.startsWith("text/xml")
                        ? ""
                        : find("(?s)Description: MainDocument" + lineEnd + lineEnd + "(.*)" + lineEnd + "--SAP_", body);
                Path delivered = folder.resolve("out").resolve(find("MessageId>([^<]+)<", body));
                await().atMost(Duration.ofSeconds(30)).until(() -> Files.exists(delivered));
                assertThat(delivered).as(file).hasBinaryContent(payload.getBytes(ISO_8859_1));
            }
        }
    }

    private static String find(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }
}
