// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.header.InterfaceName;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.Status;
import io.xiheader.routing.Sender;
import io.xiheader.routing.SenderOption;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnfinishedFileTest extends FolderTestSupport {
    @Test
    void byDefaultAFileIsTakenFiveSecondsAfterItsLastChangeHoweverFarItsTimeIsBehind() throws Exception {
        consume("");
        Path file = drop("a", "x".repeat(300), System.currentTimeMillis() - 3000);
        awaitPolls(2);
        long lastChange = System.nanoTime();
        Files.writeString(file, "x".repeat(9700), APPEND);
        Files.setLastModifiedTime(file, FileTime.from(Instant.now().minusSeconds(3)));

        awaitMessages(1);

        assertThat(Duration.ofNanos(System.nanoTime() - lastChange)).isGreaterThanOrEqualTo(Duration.ofSeconds(5));
        assertThat(bodies).map(String::length).containsExactly(10_000);
    }

    @Test
    void aFileWhoseTimeIsAheadDoesNotWaitForThatTime() throws Exception {
        drop("a", "order", Instant.now().plus(Duration.ofDays(1)).toEpochMilli());

        consume(QUICK + "&readLock=changed");

        awaitFiles(".camel/a");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFileWaitsUntilItsWriterClosesItButNotForAReader() throws Exception {
        Path file = drop("a", "1;a\n", 1000);
        try (OutputStream writer = Files.newOutputStream(file, APPEND);
                InputStream reader = Files.newInputStream(drop("b", "b", 2000))) {
            consume(QUICK);
            awaitMessages(1);
            writer.write(("2;" + (char) reader.read() + "\n").getBytes(UTF_8));
        }

        awaitMessages(2);
        assertThat(bodies).containsExactly("b", "1;a\n2;b\n");
    }

    @Test
    void byDefaultAFileThatEndsWhereAWritersBufferWouldWaitsLonger() throws Exception {
        Path file = drop("a", "x".repeat(8192), 1000);
        drop("b", "x", 2000);
        consume("");
        awaitMessages(1);

        Files.writeString(file, "x", APPEND);

        awaitMessages(2);
        assertThat(bodies).map(String::length).containsExactly(1, 8193);
    }

    @Test
    void xmlThatBreaksOffWaitsForItsEndAndHoldsUpNoOtherFile() throws Exception {
        Path file = drop("a", "<Order><Item/>", 1000);
        drop("b", "<Stock/>", 2000);
        consume(QUICK);
        awaitFiles(".camel/b", "a");

        Files.writeString(file, "</Order>", APPEND);

        awaitMessages(2);
        assertThat(bodies).containsExactly("<Stock/>", "<Order><Item/></Order>");
    }

    @Test
    void inOrderNoFileOvertakesOneThatHasToWait() throws Exception {
        drop("a", "<Order><Item/>", 1000);
        drop("b", "<Stock/>", 2000);
        consume(
                Sender.of("BANK")
                        .withSource(uri(QUICK + "&readLockTimeout=1000"), InterfaceName.NONE, "")
                        .with(SenderOption.QUEUE_ID, "BANK"),
                exchange -> bodies.add(Files.exists(folder.resolve(".failed/a")) ? "after a" : "before a"));

        eventually().until(() -> bodies.size() == 2);
        assertThat(bodies).containsExactly("<Stock/>", "after a");
    }

    @Test
    void xmlThatStaysBrokenIsRefusedWithTheCause() throws Exception {
        consume(QUICK + "&readLockTimeout=300");
        openStore();

        drop("a", "<Header><Priority>1</Priority></Header><Order><It", 1000);

        awaitFiles(".failed/a");
        assertThat(bodies).isEmpty();
        assertThat(refusals(context))
                .singleElement()
                .asString()
                .contains("breaks off after 49 bytes", "[kind: XML breaks off]");
        assertThat(XiHeaderComponent.of(context)
                        .operator()
                        .orElseThrow()
                        .list(MessageFilter.builder().statuses(Status.REFUSED).build(), 9))
                .map(refused -> refused.header().sender().toString())
                .containsExactly("ACME/LEGACY");
    }

    @Test
    void aPayloadMayBreakOff() throws Exception {
        drop("a", "<Order>", 1000);

        consume(QUICK, "payload", exchange -> {});

        awaitMessages(1);
        assertThat(bodies).containsExactly("<Order>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "&delete=true"})
    void aFileThatGrewAfterItWasTakenIsReportedAndKeptWhole(String options) throws Exception {
        consume(QUICK + options);
        openStore();
        Path file = Files.writeString(elsewhere.resolve("a"), "1;");
        try (OutputStream writer = Files.newOutputStream(file, APPEND)) {
            // Under its other name, the writer is as hidden as one on another host.
            Files.createLink(folder.resolve("a"), file);
            awaitMessages(1);
            awaitPolls(1);
            writer.write("2;".getBytes(UTF_8));
        }

        eventually().until(() -> !refusals(context).isEmpty());
        assertThat(refusals(context))
                .singleElement()
                .asString()
                .contains("grew to 4 bytes", headers.get(0).messageId().toString());
        assertThat(folder.resolve(".failed/a")).hasContent("1;2;");
        assertThat(bodies).containsExactly("1;");
    }
}
