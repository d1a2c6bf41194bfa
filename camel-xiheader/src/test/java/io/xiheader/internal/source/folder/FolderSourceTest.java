// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.adapter.SourceRoutes;
import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.XiHeader;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.QueueOperator;
import io.xiheader.queue.Status;
import io.xiheader.routing.Sender;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.camel.component.file.GenericFile;
import org.apache.camel.component.file.GenericFileFilter;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FolderSourceTest extends FolderTestSupport {
    @Test
    void filesAreTakenOldestFirstAsTheirSendersWithTheirNames() throws Exception {
        drop("b.txt", "<Header><Sender>BANK</Sender></Header>older", 1000);
        drop("a.txt", "", 2000);

        consume(QUICK, "", exchange -> {});

        awaitMessages(2);
        assertThat(bodies).containsExactly("older", "");
        assertThat(headers.get(0).sender()).hasToString("ACME/LEGACY");
        assertThat(headers.get(0).dynamicConfiguration().get("http://sap.com/xi/XI/System/File", "FileName"))
                .contains("b.txt");
    }

    @Test
    void anErrorDoesNotEndThePolling() throws Exception {
        drop("a.txt", "first", 1000);

        consume(QUICK + "&filter=#class:" + FailsOnce.class.getName());

        awaitMessages(1);
        assertThat(bodies).containsExactly("first");
    }

    public static final class FailsOnce implements GenericFileFilter<File> {
        private boolean failed;

        @Override
        public boolean accept(GenericFile<File> file) {
            if (!failed) {
                failed = true;
                throw new OutOfMemoryError("for the test");
            }
            return true;
        }
    }

    private void dropCall() throws IOException {
        drop(
                "call.xi",
                Files.readString(Path.of("../examples/rush-order.xi"))
                        .replace("ExactlyOnce", "BestEffort")
                        .replace("asynchronous", "synchronous"),
                1000);
    }

    @Test
    void aFailedCallIsInTheJournalOnce() throws Exception {
        dropCall();

        consume(QUICK, "", exchange -> context.createProducerTemplate().send("xiheader:queue:unserved", exchange));

        eventually().until(() -> Files.exists(folder.resolve(".failed/call.xi")));
        QueueOperator operator = XiHeaderComponent.of(context).operator().orElseThrow();
        operator.logChange("test", "wait", "for the journal's commits");
        assertThat(operator.list(MessageFilter.ALL, 5)).extracting("status").containsExactly(Status.CALL_FAILED);
    }

    @Test
    void aSynchronousMessageThatIsAnsweredWithAFaultIsKept() throws Exception {
        dropCall();

        consume(QUICK, "", exchange -> exchange.getMessage().setHeader("CamelXiMessageClass", "ApplicationError"));

        eventually()
                .untilAsserted(
                        () -> assertThat(folder.resolve(".failed/call.xi")).exists());
    }

    @Test
    void payloadIsNotLookedInto() throws Exception {
        drop("a", "<Header><Delay>soon</Delay></Header>x", 1000);

        consume(QUICK, "payload", exchange -> {});

        awaitMessages(1);
        assertThat(bodies).containsExactly("<Header><Delay>soon</Delay></Header>x");
    }

    @Test
    void fileThatIsPickedUpAgainKeepsItsIdAndOneWrittenAgainDoesNot() throws Exception {
        drop("a", "same", 1000);
        consume(QUICK, "", exchange -> {
            throw new XiException(Prospect.RETRY, "The store is away");
        });
        awaitMessages(1);
        context.stop();
        XiHeader first = headers.get(0);
        headers.clear();
        bodies.clear();

        consume(QUICK, "", exchange -> {});
        awaitFiles(".camel/a");
        drop("a", "same", 2000);

        awaitMessages(2);
        assertThat(headers.get(0).messageId()).isEqualTo(first.messageId());
        assertThat(headers.get(1).messageId()).isNotEqualTo(first.messageId());
    }

    @Test
    void unroutableAndUnreadableFilesAreKeptAndReplaceNoEarlierOne() throws Exception {
        consume(QUICK, "", exchange -> context.createProducerTemplate().send("xiheader:determine", exchange));
        openStore();
        drop("a", "nobody's", 1000);
        awaitFiles(".failed/a");
        drop("a", "<Header><Delay>soon</Delay></Header>x", 1000);
        eventually().until(() -> Files.exists(folder.resolve(".failed/a~2")));

        assertThat(folder.resolve(".failed/a")).hasContent("nobody's");
        assertThat(bodies).containsExactly("nobody's");
        QueueOperator operator = XiHeaderComponent.of(context).operator().orElseThrow();
        MessageFilter refused = MessageFilter.builder().statuses(Status.REFUSED).build();
        eventually().until(() -> operator.list(refused, 5).size() == 2);
    }

    @ParameterizedTest
    @CsvSource({"M%FCller+1.txt, Müller+1.txt", "M%C3%BCller.txt, Müller.txt", "..%5Cb.txt.x%5Cc, ..\\b.txt.x\\c"})
    @EnabledOnOs(OS.LINUX)
    void anyNameIsTakenAndKept(String escaped, String name) throws Exception {
        drop("D%E4/x" + escaped, "order", 1000);

        consume(QUICK + "&recursive=true");

        awaitFiles("D%E4/.camel/x" + escaped);
        assertThat(bodies).containsExactly("order");
        assertThat(headers.get(0).dynamicConfiguration().get("http://sap.com/xi/XI/System/File", "FileName"))
                .contains("x" + name);
    }

    @Test
    void aFileLargerThanTheMemoryBudgetArrivesWholeAtEachAttempt() throws Exception {
        String large = "<a>" + "x".repeat(3 << 20) + "</a>";
        drop("a", large, 1000);

        consume(QUICK, "", exchange -> {
            if (bodies.size() == 1) {
                throw new XiException(Prospect.RETRY, "The store is away");
            }
        });

        awaitFiles(".camel/a");
        assertThat(bodies).map(large::equals).containsExactly(true, true);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"file:{{base}}/in", "file:in/{{base}}?delete=true", "file:{{base}}", "ftp://127.0.0.1/{{base}}"})
    void aFolderFromAnEmptyPlaceholderIsRefused(String uri) {
        Sender sender = Sender.of("LEGACY").withSource(uri, InterfaceName.NONE, "");
        DefaultCamelContext unstarted = new DefaultCamelContext();
        unstarted.getPropertiesComponent().addInitialProperty("base", "");

        assertThatThrownBy(() -> unstarted.addRoutes(new SourceRoutes(List.of(sender), "direct:accept")))
                .hasMessageContainingAll("LEGACY", "{{base}} is empty");
    }

    @Test
    void otherKindOfEndpointIsRefused() {
        Sender sender = Sender.of("LEGACY").withSource("seda:in", InterfaceName.NONE, "");

        assertThatThrownBy(
                        () -> new DefaultCamelContext().addRoutes(new SourceRoutes(List.of(sender), "direct:accept")))
                .hasMessageContaining("LEGACY is neither a JMS destination nor a folder");
    }
}
