// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.xiheader.component.EngineTestSupport;
import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.remote.FileServer.Kind;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.io.input.ProxyInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A partner takes files from the server while messages are written. */
class RemoteReaderTest extends EngineTestSupport {
    private FileServer server;
    private Path file;

    @AfterEach
    void stopServer() throws IOException {
        server.stop();
    }

    private void startWith(Kind kind, String mode) throws Exception {
        server = new FileServer(kind, folder.resolve("server"));
        file = folder.resolve("server/out/x");
        startDirect("""
                receivers: [{service: A, endpoint: "%s", fileName: x, fileMode: %s}]
                routing: [{name: all, match: {}, rules: [{to: [A]}]}]
                """.formatted(server.uri("out"), mode));
    }

    private XiHeader.Builder deliverWithOneRetry(Documents documents) {
        XiHeader.Builder order = from("SHOP", "Order");
        if (sendDocuments(order, documents).getException() != null) {
            assertThat(sendDocuments(order, documents).getException()).isNull();
        }
        return order;
    }

    private static Part part(String name, String text) {
        return Part.of(name, "text/plain", Content.of(text.getBytes(UTF_8)));
    }

    @ParameterizedTest
    @CsvSource({"SFTP,create", "FTP,append"})
    void anAttachmentThatIsNotFetchedYetIsNotReplaced(Kind kind, String mode) throws Exception {
        startWith(kind, mode);
        deliverWithOneRetry(new Documents(part("main", "1"), List.of(part("scan", "first"))));
        Files.delete(file);

        XiHeader.Builder second =
                deliverWithOneRetry(new Documents(part("main", "2"), List.of(part("scan", "second"))));

        String own = "x~" + second.build().messageId();
        assertThat(server.files("out"))
                .isEqualTo(
                        Map.of("x.1.scan", "first", own + ".1.scan", "second", mode.equals("append") ? "x" : own, "2"));
    }

    @ParameterizedTest
    @EnumSource(names = {"SFTP", "FTP"})
    void aFileThatIsTakenJustBeforeAnAppendBeginsAnew(Kind kind) throws Exception {
        startWith(kind, "append");
        deliverWithOneRetry(Documents.of(part("main", "100.00;")));
        server.onOpen = name -> {
            server.onOpen = later -> {};
            Uncheck.run(() -> Files.delete(file));
        };

        deliverWithOneRetry(Documents.of(part("main", "2;")));

        assertThat(server.files("out")).isEqualTo(Map.of("x", "2;"));
    }

    @ParameterizedTest
    @EnumSource(names = {"SFTP", "FTP"})
    void anAppendWhoseFileIsTakenMeanwhileIsSentAgain(Kind kind) throws Exception {
        startWith(kind, "append");
        deliverWithOneRetry(Documents.of(part("main", "1;")));
        byte[] large = "o".repeat(1 << 21).getBytes(UTF_8); // so that it is read while it is sent
        AtomicBoolean taken = new AtomicBoolean();
        Content addition = new Content() {
            @Override
            public long size() {
                return large.length;
            }

            @Override
            public InputStream open() {
                return new ProxyInputStream(new ByteArrayInputStream(large)) {
                    @Override
                    protected void afterRead(int count) throws IOException {
                        if (count < 0 && server.opened.contains("x") && !taken.getAndSet(true)) {
                            await().atMost(Duration.ofMinutes(1)).until(() -> Files.size(file) > 2);
                            Files.delete(file);
                        }
                    }
                };
            }
        };

        deliverWithOneRetry(Documents.of(Part.of("main", "text/plain", addition)));

        assertThat(taken).isTrue();
        assertThat(file).hasBinaryContent(large);
    }
}
