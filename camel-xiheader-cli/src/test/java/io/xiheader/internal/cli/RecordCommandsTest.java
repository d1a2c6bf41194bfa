// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.Address;
import io.xiheader.header.MessageId;
import io.xiheader.header.Priority;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.queue.Submission;
import io.xiheader.internal.queue.engine.EngineOptions;
import io.xiheader.internal.queue.engine.QueueEngine;
import io.xiheader.internal.queue.store.admin.Tallies;
import io.xiheader.queue.Copy;
import io.xiheader.queue.MessageOrigin;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordCommandsTest {

    @TempDir
    Path data;

    @Test
    void refusalsAndCountsAreListed() throws Exception {
        try (QueueEngine engine = QueueEngine.start(data, new EngineOptions())) {
            assertThat(Cli.run("refusals", "--data", data).out()).contains("Nothing was refused");
            XiHeader header =
                    XiHeader.builder().sender(Address.ofService("BANK")).build();
            engine.journal().refused(header, "not XML", new MessageOrigin("", "", "a.xml"));
            engine.journal().count(Tallies.Kind.SENDER_LOGIN, "web", "10.0.0.7");

            await().untilAsserted(() -> assertThat(Cli.run("refusals", "--sender", "BANK", "--data", data)
                            .out())
                    .containsPattern("BANK +a.xml +not XML")
                    .containsPattern("server +web +10.0.0.7 +1 "));
        }
    }

    @Test
    void showingAPayloadIsLoggedAndTheLogIsFilteredAndPaged() throws Exception {
        XiHeader header = XiHeader.builder().messageId(MessageId.random()).build();
        Part empty = Part.of(Part.MAIN_DOCUMENT, "text/plain", Content.EMPTY);
        try (QueueEngine engine = QueueEngine.start(data, new EngineOptions())) {
            engine.accept(new Submission(
                    "main",
                    "SHOP",
                    header.messageId(),
                    List.of(Copy.of(header, "CRM", Priority.NORMAL)),
                    Documents.of(empty)));
            engine.journal().sent(1, empty);
            engine.operator().pause("CRM", "ann");
        }
        Cli.run("messages", "show", 1, "--payload", "--data", data);
        Cli.run("messages", "show", 1, "--kept", "sent", "--data", data);

        assertThat(Cli.run("changes", "--message", 1, "--json", "--data", data)
                        .json()
                        .findValuesAsText("detail"))
                .containsExactly("message 1: kept/sent", "message 1: documents/0");
        assertThat(Cli.run("changes", "--below", 2, "--data", data).out())
                .containsPattern("ann +pause +CRM")
                .doesNotContain("read");
        assertThat(Cli.run("messages", "show", 1, "--kept", "response", "--data", data)
                        .err())
                .contains("No response document is kept");
    }
}
