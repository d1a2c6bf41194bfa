// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.component.EngineTestSupport;
import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.remote.FileServer.Kind;
import io.xiheader.internal.text.Causes;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.camel.component.file.remote.SftpEndpoint;
import org.apache.commons.io.function.Uncheck;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.digest.BuiltinDigests;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RemoteReceiverTest extends EngineTestSupport {
    private FileServer server;

    @AfterEach
    void stopServer() throws IOException {
        server.stop();
    }

    private FileServer serve(Kind kind) throws Exception {
        server = new FileServer(kind, folder.resolve("server"));
        return server;
    }

    private static String rules(String uri, String keys) {
        return """
                receivers: [{service: A, endpoint: "%s"%s}]
                routing: [{name: all, match: {}, rules: [{to: [A]}]}]
                """.formatted(uri, keys);
    }

    private String deliver(String body) {
        XiHeader.Builder order = from("SHOP", "Order");
        assertThat(send(order, body).getException()).isNull();
        return order.build().messageId().toString();
    }

    private XiException failure() {
        return Causes.of(send(from("SHOP", "Order"), "x").getException())
                .filter(cause -> cause.getClass() == XiException.class)
                .map(XiException.class::cast)
                .findFirst()
                .orElseThrow();
    }

    @ParameterizedTest
    @EnumSource
    void filesAreNamedByTheIdAndSentUnderATemporaryName(Kind kind) throws Exception {
        startDirect(rules(serve(kind).uri("out/new"), ""));
        XiHeader.Builder order = from("SHOP", "Order");
        Documents documents = new Documents(
                Part.of("main", "text/xml", Content.of("<ö>\n\r\n</ö>".getBytes(UTF_8))),
                List.of(Part.of("../scan.pdf", "", Content.of("%PDF".getBytes(UTF_8)))));

        assertThat(sendDocuments(order, documents).getException()).isNull();
        assertThat(server.opened).hasSize(2).allMatch(name -> name.matches("\\..*\\.part"));
        assertThat(sendDocuments(order, documents).getException())
                .as("a repeat")
                .isNull();
        assertThat(send(order, "another message under that id").getException()).isNull();

        String id = order.build().messageId().toString();
        assertThat(server.files("out/new"))
                .isEqualTo(Map.of(
                        id,
                        "<ö>\n\r\n</ö>",
                        id + ".1._._scan.pdf",
                        "%PDF",
                        id + "~2",
                        "another message under that id"));
        assertThat(server.passwords).hasValue(1);
    }

    @ParameterizedTest
    @EnumSource(names = {"SFTP", "FTP"})
    void aGivenNameReplacesNoFileEvenIfThatAppearsDuringTheUpload(Kind kind) throws Exception {
        startDirect(rules(serve(kind).uri("out") + "&doneFileName=${file:name}.ok", ", fileName: 'Orders [1].xml'"));
        server.onOpen = name -> {
            server.onOpen = later -> {};
            Uncheck.get(() -> Files.writeString(folder.resolve("server/out/Orders [1].xml"), "same"));
        };

        String id = deliver("same");

        String own = "Orders [1]~" + id + ".xml";
        assertThat(server.files("out")).isEqualTo(Map.of("Orders [1].xml", "same", own, "same", own + ".ok", ""));
    }

    @Test
    void sftpRenamesExclusivelyAlthoughTheServerOffersARenameThatReplaces() throws Exception {
        context.start();
        RemoteUri uri = RemoteUri.of(context, serve(Kind.SFTP).uri(""));
        Files.writeString(folder.resolve("server/ours"), "ours");
        Files.writeString(folder.resolve("server/theirs"), "theirs");

        try (FileProtocol sftp = SftpLogin.of(
                        context.getEndpoint(uri.forCamel(), SftpEndpoint.class), uri.fingerprints())
                .get()) {
            assertThatThrownBy(() -> sftp.renameExclusively("/ours", "/theirs"))
                    .isInstanceOf(FileSystemException.class);
        }
        assertThat(server.files("")).isEqualTo(Map.of("ours", "ours", "theirs", "theirs"));
    }

    @ParameterizedTest
    @EnumSource(names = {"SFTP", "FTP"})
    void filesAreAppendedToOrOverwrittenWhereTheChannelSaysSo(Kind kind) throws Exception {
        startDirect("""
                receivers:
                  - {service: A, endpoint: "%1$s", fileName: all.txt, fileMode: append}
                  - {service: B, endpoint: "%1$s&fileName=last.txt&tempPrefix=tmp_", fileMode: overwrite}
                routing: [{name: all, match: {}, rules: [{to: [A, B]}]}]
                """.formatted(serve(kind).uri("/out")));

        deliver("1");
        deliver("2");

        assertThat(server.files("out")).isEqualTo(Map.of("all.txt", "12", "last.txt", "2"));
        assertThat(server.opened).anyMatch(name -> name.startsWith("tmp_"));
    }

    @ParameterizedTest
    @EnumSource(names = {"SFTP", "FTP"})
    void anAppendThatBrokeOffIsCompletedAndNotBegunAgain(Kind kind) throws Exception {
        startDirect(rules(serve(kind).uri("out"), ", fileName: all.txt, fileMode: append"));
        deliver("100.00;");
        server.onOpen = name -> {
            server.onOpen = any -> {};
            Uncheck.run(() -> Files.writeString(folder.resolve("server/out/all.txt"), "100.00;25"));
            throw new IllegalStateException("The disk is full");
        };
        XiHeader.Builder order = from("SHOP", "Order");

        assertThat(send(order, "250.00;").getException()).isNotNull();
        assertThat(send(order, "250.00;").getException()).isNull();

        assertThat(server.files("out")).isEqualTo(Map.of("all.txt", "100.00;250.00;"));
    }

    @ParameterizedTest
    @EnumSource(names = {"SFTP", "FTPS"})
    void aServerThatIsAwayIsDownAndGetsItsFilesLater(Kind kind) throws Exception {
        startDirect(rules(serve(kind).uri("out"), ""));
        deliver("1");
        server.stop();

        assertThat(failure().prospect()).isEqualTo(Prospect.RECEIVER_DOWN);
        server.start();
        deliver("2");

        assertThat(server.files("out").values()).containsExactlyInAnyOrder("1", "2");
    }

    @ParameterizedTest
    @EnumSource(names = {"SFTP", "FTP"})
    void aServerThatHangsIsGivenUp(Kind kind) throws Exception {
        startDirect(rules(serve(kind).uri("out") + "&soTimeout=1500", ""));
        CompletableFuture<Void> end = new CompletableFuture<>();
        server.onOpen = name -> end.join();
        try {
            assertThat(failure().prospect()).isEqualTo(Prospect.RECEIVER_DOWN);
        } finally {
            end.complete(null);
        }
        assertThat(server.files("").keySet()).allMatch(name -> name.endsWith(".part"));
    }

    @ParameterizedTest
    @EnumSource(names = {"SFTP", "FTP"})
    void aFolderThatIsMissingFailsTheMessageAndNotTheReceiver(Kind kind) throws Exception {
        startDirect(rules(serve(kind).uri("out") + "&autoCreate=false", ""));

        assertThat(failure().prospect()).isEqualTo(Prospect.RETRY);
    }

    @ParameterizedTest
    @EnumSource(names = {"SFTP", "FTP"})
    void aRefusedPasswordIsSentTwiceInAll(Kind kind) throws Exception {
        startDirect(rules(serve(kind).uri("out").replace("s+cret", "wrong"), ""));

        for (int i = 0; i < 4; i++) {
            assertThat(failure()).hasMessageContaining("refused the login");
        }
        assertThat(server.passwords).hasValue(2);
    }

    @Test
    void anUnknownHostKeyGetsNoLoginAndTheErrorGivesTheOptionThatMendsIt() throws Exception {
        String uri = serve(Kind.SFTP).untrustedUri("out");
        startDirect(rules(uri, ""));

        String error = failure().getMessage();
        assertThat(error).contains("host key is not known");
        changeRules(rules(uri + "&fingerprint=" + "0a:".repeat(15) + "0a", ""));
        assertThat(failure()).hasMessageContaining("not the expected one");
        assertThat(server.passwords).hasValue(0);

        changeRules(rules(uri + "&" + error.replaceFirst(".*(fingerprint=[^,]+),.*", "$1"), ""));
        deliver("x");
    }

    @Test
    void pisFingerprintOfTheRsaKeyIsEnoughWhereTheServerPrefersAnother() throws Exception {
        String md5 = KeyUtils.getFingerPrint(BuiltinDigests.md5, FileServer.RSA_KEY.getPublic())
                .substring(4);
        startDirect(rules(serve(Kind.SFTP).untrustedUri("out") + "&fingerprint=" + md5.toUpperCase(Locale.ROOT), ""));

        assertThat(server.files("")).isEmpty();
        assertThat(deliver("x")).isIn(server.files("out").keySet());
    }

    @Test
    void knownHostsAndAPrivateKeyWork() throws Exception {
        String uri = serve(Kind.SFTP).untrustedUri("out").replace("&password=RAW(s+cret)", "");
        Path known = Files.writeString(
                folder.resolve("known_hosts"),
                "[127.0.0.1]:" + server.port() + " " + PublicKeyEntry.toString(FileServer.RSA_KEY.getPublic()) + "\n");
        context.getRegistry().bind("key", FileServer.RSA_KEY);
        startDirect(rules(uri + "&keyPair=#key&chmod=640&knownHostsFile=" + known, ""));

        assertThat(deliver("x")).isIn(server.files("out").keySet());
    }

    @Test
    void aCertificateMustBeTrustedAndForTheHost() throws Exception {
        startDirect(rules(serve(Kind.FTPS).untrustedUri("out"), ""));
        assertThat(failure()).hasMessageContaining("certificate is not trusted");

        changeRules(rules(server.uri("out").replace("127.0.0.1", "localhost"), ""));
        assertThat(failure()).hasMessageContaining("is for another host");
        assertThat(server.passwords).hasValue(0);
    }
}
