// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.http.HttpSteps;
import io.xiheader.internal.cli.rules.EndpointCheck;
import io.xiheader.internal.routes.StandardRoutes;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PublicKey;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.digest.BuiltinDigests;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.keyprovider.SimpleGeneratorHostKeyProvider;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SftpRecipeTest {
    private static final Path PAGE = ManualPages.ROOT.resolve("docs/remote-files.md");

    @TempDir
    Path folder;

    @Test
    void aProxysMessageIsMappedAndArrivesOnTheSftpServer() throws Exception {
        Path home = Files.createDirectory(folder.resolve("carrier"));
        Path mapping = Files.writeString(
                folder.resolve("shipment.xsl"), ManualPages.blocks(PAGE, "xml").get(0));
        Path rules = Files.writeString(
                folder.resolve("rules.yaml"),
                ManualPages.blocks(PAGE, "yaml").get(0).replace("shipment.xsl", mapping.toString()));
        CamelContext context = new DefaultCamelContext();
        try (SshServer carrier = SshServer.setUpDefaultServer()) {
            carrier.setHost("127.0.0.1");
            carrier.setKeyPairProvider(new SimpleGeneratorHostKeyProvider());
            carrier.setPasswordAuthenticator((user, password, session) -> password.equals("a long random password"));
            carrier.setFileSystemFactory(new VirtualFileSystemFactory(home));
            carrier.setSubsystemFactories(List.of(new SftpSubsystemFactory()));
            carrier.start();
            PublicKey key = carrier.getKeyPairProvider()
                    .loadKeys(null)
                    .iterator()
                    .next()
                    .getPublic();
            Map.of(
                            "carrier.host",
                            "127.0.0.1:" + carrier.getPort(),
                            "carrier.password",
                            "a long random password",
                            "carrier.key",
                            KeyUtils.getFingerPrint(BuiltinDigests.md5, key).substring("MD5:".length()))
                    .forEach(context.getPropertiesComponent()::addInitialProperty);
            XiHeaderComponent component = XiHeaderComponent.of(context);
            component.setRules("file:" + rules);
            component.setDataDirectory(folder.resolve("data").toString());
            component.getHttp().setPort(0);
            component.getHttp().setAnonymous(true);
            EndpointCheck.requireUsable(context, false);
            context.addRoutes(new StandardRoutes(List.of(), true));
            context.start();

            assertThat(postOrder(HttpSteps.port(context).orElseThrow())).isEqualTo(200);

            Path shipment = home.resolve("inbox/shipment-4711.xml");
            Awaitility.await().atMost(Duration.ofSeconds(60)).until(() -> Files.exists(shipment));
            assertThat(shipment).content().endsWith("<Shipment><Order>4711</Order><To>CH</To></Shipment>");
        } finally {
            context.stop();
        }
    }

    @Test
    void theExampleForAttributesIsValid() throws IOException {
        String rules =
                ManualPages.blocks(PAGE.resolveSibling("attributes.md"), "yaml").get(0);

        Cli checked = Cli.run("check", Files.writeString(folder.resolve("rules.yaml"), rules));

        assertThat(checked.out()).contains("is valid").doesNotContain("Warning");
    }

    private static int postOrder(int port) throws Exception {
        String[] saved = Files.readString(Cli.EXAMPLES.resolve("rush-order.xi")).split("\r?\n\r?\n", 2);
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create("http://127.0.0.1:" + port + "/sap/xi/engine?type=entry"))
                .header("Content-Type", saved[0].split(": ", 2)[1])
                .POST(HttpRequest.BodyPublishers.ofString(saved[1]))
                .build();
        return HttpClient.newHttpClient()
                .send(request, HttpResponse.BodyHandlers.discarding())
                .statusCode();
    }
}
