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
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.attributes.AdapterAttributes;
import io.xiheader.internal.remote.FileServer.Kind;
import io.xiheader.internal.text.Causes;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.camel.Exchange;
import org.apache.camel.component.file.remote.SftpEndpoint;
import org.apache.commons.io.function.Uncheck;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.digest.BuiltinDigests;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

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
    void aCounterStartsInANewFolderAndGoesOnInAnOldOne(Kind kind) throws Exception {
        startDirect("""
                receivers:
                  - {service: A, endpoint: "%s", fileName: o.txt, fileMode: addCounter, counter: "01"}
                  - {service: B, endpoint: "%s", fileName: o.txt, fileMode: addCounter, counter: "01"}
                routing: [{name: all, match: {}, rules: [{to: [A, B]}]}]
                """.formatted(serve(kind).uri("new"), server.uri("old")));
        Files.writeString(Files.createDirectories(folder.resolve("server/old")).resolve("o07.txt"), "0");

        deliver("1");
        deliver("2");

        assertThat(server.files("new")).isEqualTo(Map.of("o01.txt", "1", "o02.txt", "2"));
        assertThat(server.files("old")).isEqualTo(Map.of("o07.txt", "0", "o08.txt", "1", "o09.txt", "2"));
    }

    @ParameterizedTest
    @EnumSource(names = {"SFTP", "FTP"})
    void anAppendThatBrokeOffIsTakenBackBeforeAnyOther(Kind kind) throws Exception {
        startDirect(rules(serve(kind).uri("out"), ", fileName: all.txt, fileMode: append"));
        deliver("100.00;");
        XiHeader.Builder order = breakOff("250.00;", "100.00;25");

        deliver("7.00;");
        assertThat(send(order, "250.00;").getException()).isNull();

        assertThat(server.files("out")).isEqualTo(Map.of("all.txt", "100.00;7.00;250.00;"));
        assertThat(folder.resolve("server/out").toFile().list()).containsExactly("all.txt");
    }

    @ParameterizedTest
    @CsvSource({"SFTP,1;25,1;250;", "FTP,1;25,1;250;", "FTP,1;250;,1;250;", "SFTP,8;9;,8;9;250;"})
    void anAppendThatAnotherProcessLeftIsNeitherTornNorDoubled(Kind kind, String left, String mended) throws Exception {
        startDirect(rules(serve(kind).uri("out") + "&soTimeout=1500", ", fileName: all.txt, fileMode: append"));
        deliver("1;");
        XiHeader.Builder order = breakOff("250;", left);
        File note = folder.resolve("server/out")
                .toFile()
                .listFiles(File::isDirectory)[0]
                .listFiles()[0];
        Files.move(note.toPath(), note.toPath().resolveSibling("other" + note.getName()));

        assertThat(send(order, "250;").getException()).isNull();

        assertThat(server.files("out")).isEqualTo(Map.of("all.txt", mended));
    }

    private XiHeader.Builder breakOff(String body, String left) {
        server.onOpen = name -> {
            server.onOpen = any -> {};
            Uncheck.run(() -> Files.writeString(folder.resolve("server/out/all.txt"), left));
            throw new IllegalStateException("The disk is full");
        };
        XiHeader.Builder order = from("SHOP", "Order");
        assertThat(send(order, body).getException()).isNotNull();
        return order;
    }

    @ParameterizedTest
    @ValueSource(strings = {"create", "append"})
    void twoNodesThatWantOneNameOnFtpLoseNothing(String mode) throws Exception {
        String uri = serve(Kind.FTP).uri("out");
        // Under two names for the server, the copies do not take turns within this process.
        startDirect("""
                receivers:
                  - {service: A, endpoint: "%1$s", fileName: all.txt, fileMode: %3$s}
                  - {service: B, endpoint: "%2$s", fileName: all.txt, fileMode: %3$s}
                routing: [{match: {senderService: A}, rules: [{to: [A]}]}, {match: {senderService: B}, rules: [{to: [B]}]}]
                """.formatted(uri, uri.replace("127.0.0.1", "localhost"), mode));
        CountDownLatch both = new CountDownLatch(2);
        server.onRename = () -> {
            both.countDown();
            return both.await(1, TimeUnit.SECONDS);
        };

        CompletableFuture<Exchange> first = CompletableFuture.supplyAsync(() -> send(from("A", "Order"), "a"));
        assertThat(send(from("B", "Order"), "b").getException()).isNull();
        assertThat(first.get().getException()).isNull();

        assertThat(String.join("", server.files("out").values())).isIn("ab", "ba");
    }

    @Test
    void aLoginThatMayMakeNoFolderWritesFilesButDoesNotAppend() throws Exception {
        Files.createDirectories(folder.resolve("server/out"));
        startDirect(rules(serve(Kind.FTP).uri("out"), ", fileName: a.txt"));
        server.refused = "MKD";
        deliver("1");

        changeRules(rules(server.uri("out"), ", fileName: a.txt, fileMode: append"));

        assertThat(failure().getCause()).hasMessageContaining("allowed to make and remove a folder");
        assertThat(server.files("out")).isEqualTo(Map.of("a.txt", "1"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "&securityProtocol=TLSv1.2", "&passiveMode=false"})
    void eachDataConnectionOfFtpsResumesTheSession(String option) throws Exception {
        startDirect(rules(serve(Kind.FTPS).uri("out") + option, ", fileName: all.txt, fileMode: append"));

        List.of("1", "", "2", "3").forEach(this::deliver);

        assertThat(server.files("out")).isEqualTo(Map.of("all.txt", "123"));
        assertThat(server.fullHandshakes).hasValue(1);
    }

    @Test
    void aServerThatTakesTheSessionForAnotherGetsTheRemedyNamed() throws Exception {
        startDirect(rules(serve(Kind.FTPS).uri("out"), ""));
        server.refused = "STOR";
        server.refusal = "SSL connection failed: session reuse required";

        assertThat(failure().getCause())
                .hasMessageContainingAll("resumes the TLS session", "enableSessionTicketExtension=false");
    }

    @Test
    void theAttributeGivesTheTemporaryNameItsBeginningAndItsExtension() throws Exception {
        startDirect(rules(serve(Kind.SFTP).uri("out"), ", attributes: [TargetTempFileName], fileName: a.xml"));
        XiHeader.Builder order = from("SHOP", "Order")
                .dynamicConfiguration(
                        DynamicConfiguration.EMPTY.with(AdapterAttributes.FILE, "TargetTempFileName", "../busy_.tmp"));

        assertThat(send(order, "x").getException()).isNull();

        assertThat(server.opened).singleElement().asString().matches("\\.\\._busy_[0-9a-f-]{36}\\.tmp");
        assertThat(server.files("")).isEqualTo(Map.of("out/a.xml", "x"));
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
