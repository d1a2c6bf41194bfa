// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.component.EngineTestSupport;
import io.xiheader.component.delivery.DeliveryException;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.attributes.AdapterAttributes;
import io.xiheader.internal.content.Spool;
import io.xiheader.queue.Status;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.component.file.FileEndpoint;
import org.apache.camel.support.DefaultExchange;
import org.apache.commons.io.input.BrokenInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileReceiverTest extends EngineTestSupport {
    private void startWith(String options) throws Exception {
        startDirect("""
                receivers: [{service: A, endpoint: "file:{{folder}}/out/a%s"}]
                routing: [{name: all, match: {}, rules: [{to: [A]}]}]
                """.formatted(options));
    }

    private Map<String, String> files() throws IOException {
        Map<String, String> files = new TreeMap<>();
        try (Stream<Path> all = Files.walk(folder.resolve("out"))) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                files.put(folder.resolve("out/a").relativize(file).toString(), Files.readString(file));
            }
        }
        return files;
    }

    @Test
    void anAppendThatBreaksOffLeavesNothingInTheFile() throws Exception {
        Path ledger = Files.writeString(folder.resolve("ledger"), "100.00;");
        context.start();
        var operations = new DurableFileOperations(
                context.getEndpoint("file:" + folder + "?fileExist=Append&appendChars=;", FileEndpoint.class));
        Exchange copy = new DefaultExchange(context);

        copy.getMessage()
                .setBody(new SequenceInputStream(new ByteArrayInputStream(new byte[1 << 20]), new BrokenInputStream()));
        assertThatThrownBy(() -> operations.storeFile(ledger.toString(), copy, -1))
                .hasRootCauseInstanceOf(IOException.class);
        copy.getMessage().setBody("250.00");
        operations.storeFile(ledger.toString(), copy, -1);

        assertThat(ledger).hasContent("100.00;250.00;");
    }

    @Test
    void theFragmentOfAnAppendThatACrashEndedIsTakenBack() throws Exception {
        startWith("?fileName=ledger&fileExist=Append");
        send(from("SHOP", "Order"), "100.00;25");
        Files.writeString(
                ledgersNote(),
                AppendNote.of(7, "", Content.of("250.00;".getBytes(UTF_8))).toString());

        send(from("SHOP", "Order"), "250.00;");

        assertThat(files()).isEqualTo(Map.of("ledger", "100.00;250.00;"));
    }

    @Test
    void theNoteOfACrashCutsNothingFromALaterFile() throws Exception {
        startWith("?fileName=ledger&fileExist=Append");
        Files.createDirectories(ledgersNote().getParent());
        Files.writeString(
                ledgersNote(),
                AppendNote.of(2, "", Content.of("1;1;".getBytes(UTF_8))).toString());

        send(from("SHOP", "Order"), "1;1;");
        send(from("SHOP", "Order"), "2;");

        assertThat(files()).isEqualTo(Map.of("ledger", "1;1;2;"));
    }

    @Test
    void aReaderThatTakesTheFileAmidAnAppendMissesNoLine() throws Exception {
        startWith("?fileName=ledger&fileExist=Append");
        Path ledger = folder.resolve("out/a/ledger");
        StringBuilder read = new StringBuilder();
        List<String> lines = IntStream.range(0, 20).mapToObj(i -> "<" + i + ">").toList();

        for (String line : lines) {
            var sending = CompletableFuture.supplyAsync(() -> send(from("SHOP", "Order"), line));
            while (!sending.isDone() && !Files.exists(ledgersNote())) {
                Thread.onSpinWait();
            }
            if (!sending.isDone()) {
                Path taken = Files.move(ledger, folder.resolve("taken"));
                read.append(Files.readString(taken));
                Files.delete(taken);
            }
            if (sending.get().getException() != null) {
                assertThat(send(from("SHOP", "Order"), line).getException()).isNull();
            }
        }

        assertThat(read + files().getOrDefault("ledger", "")).contains(lines);
    }

    private Path ledgersNote() {
        return folder.resolve(
                "out/a/." + MessageId.derivedFrom("append", "ledger").normalized() + ".append");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "&fileExist=Append"})
    void anAttachmentThatItsReaderHasNotFetchedYetIsNotReplaced(String option) throws Exception {
        startWith("?fileName=x" + option);
        XiHeader.Builder second = from("SHOP", "Order");
        sendDocuments(from("SHOP", "Order"), withScan("first"));
        Files.delete(folder.resolve("out/a/x"));

        sendDocuments(second, withScan("second"));

        String own = "x~" + second.build().messageId();
        assertThat(files())
                .isEqualTo(Map.of(
                        "x.1.scan", "first", own + ".1.scan", "second", option.isEmpty() ? own : "x", "<main/>"));
    }

    private static Documents withScan(String scan) {
        return new Documents(
                DeliverTest.withAttachment().main(), List.of(Part.of("scan", "", Content.of(scan.getBytes(UTF_8)))));
    }

    @Test
    void aFileThatAnotherNodeWritesMeanwhileIsNotReplacedAndTheAttributeGivesTheTemporaryName() throws Exception {
        List<String> temporary = new ArrayList<>();
        Path out = folder.resolve("out/a");
        startDirect("""
            receivers: [{service: A, endpoint: "file:{{folder}}/out/a", fileName: x, attributes: [TargetTempFileName]}]
            routing: [{name: all, match: {}, rules: [{to: [A]}]}]
            """);
        String large = "o".repeat(2 << 20); // so that it is read only while its file is written
        Content ours = new Content() {
            @Override
            public long size() {
                return large.length();
            }

            @Override
            public InputStream open() {
                return new ProxyInputStream(new ByteArrayInputStream(large.getBytes(UTF_8))) {
                    @Override
                    protected void afterRead(int count) throws IOException {
                        if (Files.isDirectory(out)
                                && temporary.isEmpty()
                                && temporary.addAll(List.of(out.toFile().list()))) {
                            Files.writeString(out.resolve("x"), "theirs");
                        }
                    }
                };
            }
        };
        XiHeader.Builder order = from("SHOP", "Order")
                .dynamicConfiguration(
                        DynamicConfiguration.EMPTY.with(AdapterAttributes.FILE, "TargetTempFileName", "busy_.tmp"));
        Documents documents = Documents.of(Part.of("main", "text/plain", ours));

        assertThat(sendDocuments(order, documents).getException()).isNotNull();
        assertThat(sendDocuments(order, documents).getException()).isNull();

        assertThat(files()).isEqualTo(Map.of("x", "theirs", "x~" + order.build().messageId(), large));
        assertThat(temporary).singleElement().asString().matches("busy_[0-9a-f-]{36}\\.tmp");
    }

    @Test
    void theMainDocumentIsNamedAfterTheIdWithAttachmentsBesideIt() throws Exception {
        startWith("");
        XiHeader.Builder order = from("SHOP", "Order");
        Documents documents = DeliverTest.withAttachment();
        Part hostile = Part.of("../../${env:HOME} x", "", Content.of("h".getBytes(UTF_8)));

        sendDocuments(
                order,
                new Documents(documents.main(), List.of(documents.attachments().get(0), hostile)));

        String id = order.build().messageId().toString();
        assertThat(files())
                .isEqualTo(Map.of(id, "<main/>", id + ".1.scan.pdf", "%PDF", id + ".2._.__.___env_HOME__x", "h"));
    }

    @Test
    void nothingIsWrittenToAFolderFromAnEmptyPlaceholder() throws Exception {
        context.getPropertiesComponent().addInitialProperty("partner", "");
        startWith("/{{partner}}/in");

        assertThat(send(from("SHOP", "Order"), "x").getException()).hasMessageContaining("{{partner}} is empty");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void aMessageWithoutADocumentIsAnEmptyFile() throws Exception {
        startWith("");

        send(from("SHOP", "Order"), null);

        assertThat(files().values()).containsExactly("");
    }

    @Test
    void anotherSendersMessageWithTheSameIdReplacesNothingAndARepeatAddsNothing() throws Exception {
        startWith("");
        MessageId id = MessageId.random();

        send(from("SHOP", "Order").messageId(id), "first");
        send(from("OTHER", "Order").messageId(id), "second");
        send(from("SHOP", "Order").messageId(id), "first");

        assertThat(files()).isEqualTo(Map.of(id.toString(), "first", id + "~2", "second"));
    }

    @Test
    void twoSendersQueuedMessagesWithOneIdAndEqualBytesAreTwoFiles() throws Exception {
        startQueued("""
                receivers: [{service: A, endpoint: "file:{{folder}}/out/a"}]
                routing: [{name: all, match: {}, rules: [{to: [A]}]}]
                """);
        MessageId id = MessageId.random();

        send(from("SHOP", "Order").messageId(id), "same");
        send(from("OTHER", "Order").messageId(id), "same");

        stored(Status.DELIVERED, 2);
        assertThat(files()).hasSize(2).containsKey(id.toString());
    }

    @Test
    void theNameOfAnInboundFileDoesNotSteerIt() throws Exception {
        start(
                """
                receivers: [{service: A, endpoint: "file:{{folder}}/out/a"}]
                routing: [{name: all, match: {}, rules: [{to: [A]}]}]
                """,
                routes -> routes.from("file:{{folder}}/in?initialDelay=0&delay=20")
                        .to("xiheader:determine")
                        .to("xiheader:deliver")
                        .to("mock:done"));

        Files.move(Files.writeString(folder.resolve("order.xml"), "x"), folder.resolve("in/order.xml"));

        assertThat(files(received("done", 1).get(0))).containsExactly("x");
    }

    private List<String> files(Message sent) throws IOException {
        assertThat(files()).containsOnlyKeys(XiHeaders.of(sent).messageId().toString());
        return List.copyOf(files().values());
    }

    @Test
    void aFixedNameNeverReplacesAMessageThatIsStillThere() throws Exception {
        startWith("?fileName=orders.xml");
        XiHeader.Builder second = from("SHOP", "Order");

        send(from("SHOP", "Order"), "same");
        send(second, "same");

        assertThat(files())
                .isEqualTo(
                        Map.of("orders.xml", "same", "orders~" + second.build().messageId() + ".xml", "same"));
    }

    @Test
    void unlessTheUriSaysSo() throws Exception {
        startWith("?fileName=orders.xml&fileExist=Override");

        send(from("SHOP", "Order"), "1");
        send(from("SHOP", "Order"), "2");

        assertThat(files()).isEqualTo(Map.of("orders.xml", "2"));
    }

    @Test
    void theUrisOwnOptionsApply() throws Exception {
        startWith("?fileName=${header.CamelXiInterface}.txt&fileExist=Append&doneFileName=done");

        send(from("SHOP", "Order"), "1");
        send(from("SHOP", "Order"), "2");

        assertThat(files()).isEqualTo(Map.of("Order.txt", "12", "done", ""));
    }

    @Test
    void aFileThatFailsHalfwayLeavesNothing() throws Exception {
        startWith("");
        Content broken = new Content() {
            @Override
            public InputStream open() {
                return new InputStream() {
                    @Override
                    public int read() throws IOException {
                        throw new IOException("gone");
                    }

                    @Override
                    public int read(byte[] buffer, int offset, int length) throws IOException {
                        return read();
                    }
                };
            }

            @Override
            public long size() {
                return 2L * Spool.MEMORY_BUDGET;
            }
        };

        Exchange sent = sendDocuments(from("SHOP", "Order"), Documents.of(Part.of("big", "", broken)));

        assertThat(sent.getException()).isInstanceOf(DeliveryException.class);
        assertThat(files()).isEmpty();
    }
}
