// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.EngineTestSupport;
import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.adapter.SourceRoutes;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.remote.FileServer;
import io.xiheader.internal.remote.FileServer.Kind;
import io.xiheader.internal.routes.StandardRoutes;
import io.xiheader.queue.Status;
import io.xiheader.routing.Sender;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.ScheduledPollConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RemoteSourceTest extends EngineTestSupport {
    private static final String QUICK = "&initialDelay=0&delay=20&readLockMinAge=50";

    private final List<XiHeader> headers = new CopyOnWriteArrayList<>();
    private final List<String> bodies = new CopyOnWriteArrayList<>();
    private FileServer server;
    private Path in;

    @AfterEach
    void stopServer() throws IOException {
        context.stop();
        server.stop();
    }

    private void serve(Kind kind) throws Exception {
        server = new FileServer(kind, folder.resolve("server"));
        in = Files.createDirectories(folder.resolve("server/in"));
    }

    /** A queue in order delivers to {@code direct:erp}. A document with the root {@code bad} is refused. */
    private void consume(String options) throws Exception {
        String rules = """
                senders: [{service: BANK, interface: S_Out, queueId: BANK, endpoint: "%s"}]
                receivers: [{service: ERP, endpoint: "direct:erp"}]
                routing: [{match: {senderService: BANK}, rules: [{when: {xpath: /bad, exists: false}, to: ERP}]}]
                """.formatted(server.uri("in") + QUICK + options);
        context.addRoutes(new StandardRoutes(
                RuleSet.load(("version: 1\n" + rules).getBytes(UTF_8), "rules").senders(), false));
        start(rules, routes -> routes.from("direct:erp").process(this::note));
    }

    private void note(Exchange exchange) {
        headers.add(XiHeaders.of(exchange.getMessage()));
        bodies.add(exchange.getMessage().getBody(String.class));
    }

    private Path drop(String name, String text, long minute) throws IOException {
        Path file = Files.writeString(Files.createTempFile(folder, "", ""), text);
        Files.setLastModifiedTime(
                file, FileTime.from(Instant.parse("2020-01-01T00:00:00Z").plusSeconds(60 * minute)));
        Files.createDirectories(in.resolve(name).getParent());
        return Files.move(file, in.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }

    private void awaitFiles(String... names) {
        eventually()
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(server.files("in")).containsOnlyKeys(names));
    }

    private void awaitBodies(String... texts) {
        eventually().untilAsserted(() -> assertThat(bodies).containsExactly(texts));
    }

    private void awaitPolls(int count) {
        ScheduledPollConsumer consumer =
                (ScheduledPollConsumer) context.getRoute("xiheader-source-1").getConsumer();
        long target = consumer.getCounter() + count;
        eventually().until(() -> consumer.getCounter() >= target);
    }

    @ParameterizedTest
    @EnumSource
    void filesAreTakenOldestFirstAndRefusedOnesAreSetAside(Kind kind) throws Exception {
        serve(kind);
        // The server's clock is years off, and one name is a pattern that matches the other.
        drop("b 1.xml", "<a>\r\n</a>", 0);
        drop("b*.xml", "<b/>", 24 * 60);
        drop("c.xml", "<bad/>", 48 * 60);
        drop(".failed/c.xml", "earlier", 0);
        drop("other.txt", "", 0);
        consume("&includeExt=xml");

        awaitBodies("<a>\r\n</a>", "<b/>");
        awaitFiles(".camel/b 1.xml", ".camel/b*.xml", ".failed/c.xml", ".failed/c.xml~2", "other.txt");
        stored(Status.REFUSED, 1);
        assertThat(headers.get(0).queueId()).contains("BANK");
        String file = "http://sap.com/xi/XI/System/File^";
        assertThat(headers.get(0).dynamicConfiguration().asMap())
                .containsEntry(file + "FileName", "b 1.xml")
                .containsEntry(file + "Directory", "/in")
                .containsEntry(file + "SourceFileSize", "9")
                .containsEntry(file + "SourceFTPHost", "127.0.0.1");
    }

    @ParameterizedTest
    @EnumSource(names = {"SFTP", "FTP"})
    void aClaimThatACrashLeftGoesFirstAndIsARepeatIfItWasStored(Kind kind) throws Exception {
        serve(kind);
        MessageId id = MessageId.random();
        drop(".claimed/" + id.normalized() + "/z.xml", "<claimed/>", 9);
        drop("a.xml", "<waiting/>", 0);
        consume("&sortBy=file:name&move=done");
        awaitBodies("<claimed/>", "<waiting/>");
        awaitFiles("done/a.xml", "done/z.xml");
        assertThat(headers.get(0).messageId()).isEqualTo(id);

        context.stop();
        drop(".claimed/" + id.normalized() + "/z.xml", "<claimed/>", 9);
        drop("b.xml", "<later/>", 10);
        newContext();
        consume("&move=done");

        awaitBodies("<claimed/>", "<waiting/>", "<later/>");
        awaitFiles("done/a.xml", "done/b.xml", "done/z.xml", "done/" + id.normalized() + "/z.xml");
    }

    @ParameterizedTest
    @EnumSource(names = {"SFTP", "FTP"})
    void twoNodesGiveEachFileOneIdAndKeepTheirOrder(Kind kind) throws Exception {
        int files = 12;
        serve(kind);
        String rules = "{version: 1, senders: [{service: BANK, queueId: Q, endpoint: '%s'}]}"
                .formatted(server.uri("in") + QUICK);
        CamelContext other = new DefaultCamelContext();
        try {
            for (CamelContext node : List.of(context, other)) {
                XiHeaderComponent.of(node).setRuleSet(RuleSet.empty());
                node.addRoutes(new SourceRoutes(
                        RuleSet.load(rules.getBytes(UTF_8), "rules").senders(), "direct:accept"));
                // One file is slow, so that the other node finds its claim.
                RouteBuilder.addRoutes(
                        node,
                        routes -> routes.from("direct:accept")
                                .process(exchange -> Thread.sleep(
                                        exchange.getMessage()
                                                        .getBody(String.class)
                                                        .equals("<a1/>")
                                                ? 700
                                                : 0))
                                .process(this::note));
                node.start();
            }
            for (int i = 0; i < files; i++) {
                drop(i + ".xml", "<a" + i + "/>", i);
            }
            awaitFiles(IntStream.range(0, files)
                    .mapToObj(i -> ".camel/" + i + ".xml")
                    .toArray(String[]::new));
        } finally {
            other.stop();
        }

        assertThat(bodies.stream().distinct())
                .isEqualTo(
                        IntStream.range(0, files).mapToObj(i -> "<a" + i + "/>").toList());
        assertThat(headers.stream().map(XiHeader::messageId).distinct()).hasSize(files);
    }

    @ParameterizedTest
    @EnumSource(names = {"SFTP", "FTPS"})
    void xmlThatBreaksOffWaitsForItsEndAndKeepsItsTurn(Kind kind) throws Exception {
        serve(kind);
        drop("0.xml", "<first/>", 0);
        Path file = drop("a.xml", "<a><b>", 1);
        drop("b.xml", "<b/>", 2);
        consume("&sortBy=file:name");
        awaitBodies("<first/>");

        Files.writeString(file, "</b></a>", StandardOpenOption.APPEND);

        awaitBodies("<first/>", "<a><b></b></a>", "<b/>");
    }

    @Test
    void anUploadThatGoesOnAfterItWasTakenIsKeptWholeDespiteDelete() throws Exception {
        serve(Kind.SFTP);
        drop("whole.xml", "<whole/>", 0);
        try (OutputStream writer = Files.newOutputStream(drop("a.xml", "<a/>", 1), StandardOpenOption.APPEND)) {
            consume("&delete=true&readLockTimeout=3000");
            eventually()
                    .ignoreExceptions()
                    .until(() -> server.files("in").keySet().stream().allMatch(name -> name.endsWith(".deleted")));
            writer.write("<!-- more -->".getBytes(UTF_8));
        }

        awaitFiles(".failed/a.xml");
        assertThat(stored(Status.REFUSED, 1).get(0).error()).contains("grew to 17 bytes");
    }

    @ParameterizedTest
    @ValueSource(strings = {"FEAT", "FEAT|MDTM"})
    void inPlaceEachVersionIsTakenOnceAlsoAfterARestart(String failsForNow) throws Exception {
        serve(Kind.FTP);
        drop("a.xml", "<one/>", 30);
        consume("&noop=true");
        awaitBodies("<one/>");
        stored(Status.DELIVERED, 1);
        context.stop();
        newContext();
        server.refusalCode = 450;
        // Without FEAT, LIST shows only the day, as it does once a file is half a year old.
        server.refused = failsForNow;
        consume("&noop=true");
        eventually().until(() -> server.opened.size() >= 4);
        awaitPolls(2);

        server.refused = "FEAT";
        drop("a.xml", "<two/>", 24 * 60);

        awaitBodies("<one/>", "<two/>");
        awaitFiles("a.xml");
    }

    @Test
    void doneFilesAndSubfoldersWork() throws Exception {
        serve(Kind.SFTP);
        drop("sub/a.xml", "<a/>", 0);
        drop("sub/a.ok", "", 0);
        drop("b.xml", "<b/>", 0);
        consume("&recursive=true&doneFileName=${file:name.noext}.ok");

        awaitFiles("b.xml", "sub/.camel/a.xml");
        awaitBodies("<a/>");
    }

    @ParameterizedTest
    @EnumSource(names = {"SFTP", "FTP"})
    void aConnectionThatBreaksCostsNoFileItsTurn(Kind kind) throws Exception {
        serve(kind);
        drop("a.xml", "<a/>", 0);
        drop("b.xml", "<b/>", 1);
        CompletableFuture<Void> end = new CompletableFuture<>();
        server.onOpen = name -> {
            if (server.opened.size() == 2) { // the download of the claimed file
                end.join();
            }
        };
        try {
            consume("&soTimeout=2000");
            awaitBodies("<a/>", "<b/>");
        } finally {
            end.complete(null);
        }
    }

    @Test
    void aRefusedPasswordIsNotSentAtEachPoll() throws Exception {
        serve(Kind.FTP);
        Sender sender = Sender.of("BANK")
                .withSource(server.uri("in").replace("s+cret", "wrong") + QUICK, InterfaceName.NONE, "");
        context.addRoutes(new SourceRoutes(List.of(sender), "mock:accept"));
        start("", routes -> {});

        awaitPolls(6);

        assertThat(server.passwords).hasValue(2);
    }
}
