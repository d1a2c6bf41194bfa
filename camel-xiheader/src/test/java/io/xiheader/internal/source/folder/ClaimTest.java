// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.routing.Sender;
import io.xiheader.rules.RuleSet;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClaimTest extends FolderTestSupport {
    @Test
    void aFileIsRenamedUnderItsIdBeforeItIsStored() throws Exception {
        List<String> whileStored = new CopyOnWriteArrayList<>();
        drop("a", "order", 1000);

        consume(QUICK, "", exchange -> whileStored.addAll(files()));

        awaitFiles(".camel/a");
        assertThat(whileStored)
                .contains(".claimed/" + headers.get(0).messageId() + "/a")
                .doesNotContain("a");
        assertThat(folder.resolve(".claimed")).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "&delete=true"})
    void aFileRenamedOntoTheNameOfOneBeingStoredIsTakenToo(String options) throws Exception {
        drop("a", "first", 1000);

        consume(QUICK + options, "", exchange -> {
            if (bodies.size() == 1) {
                drop("a", "other", 1000);
            }
        });

        awaitMessages(2);
        assertThat(bodies).containsExactly("first", "other");
    }

    @Test
    void theSameFilePutInTwiceWithItsTimeKeptIsTwoMessages() throws Exception {
        consume(QUICK);
        drop("a", "same", 1000);
        awaitFiles(".camel/a");
        drop("a", "same", 1000);

        awaitMessages(2);
        assertThat(headers).map(XiHeader::messageId).doesNotHaveDuplicates();
        eventually()
                .untilAsserted(() -> assertThat(files())
                        .containsOnly(".camel/a", ".camel/" + headers.get(1).messageId() + "/a"));
    }

    @Test
    void twoNodesTakeEachFileOnceAndRefuseNone() throws Exception {
        for (int node = 0; node < 2; node++) {
            CountDownLatch bothWork = new CountDownLatch(1);
            consume(QUICK, "", exchange -> {
                if (bothWork.getCount() > 0) {
                    awaitMessages(2);
                    bothWork.countDown();
                }
            });
            openStore();
        }
        List<String> names = IntStream.range(10, 50).mapToObj(String::valueOf).toList();
        for (String name : names) {
            drop(name, name, 1000);
        }

        awaitFiles(names.stream().map(name -> ".camel/" + name).toArray(String[]::new));
        assertThat(bodies).containsExactlyInAnyOrderElementsOf(names);
        assertThat(nodes).allSatisfy(node -> assertThat(refusals(node)).isEmpty());
    }

    @Test
    void twoNodesKeepTheOrderOfASenderWithAQueue() throws Exception {
        Sender sender = RuleSet.load(
                        ("{version: 1, senders: [{service: S, queueId: Q, endpoint: '" + uri(QUICK) + "'}]}")
                                .getBytes(UTF_8),
                        "rules")
                .senders()
                .get(0);
        List<String> stored = new CopyOnWriteArrayList<>();
        for (int node = 0; node < 2; node++) {
            consume(sender, exchange -> {
                String name = exchange.getMessage().getBody(String.class);
                if (name.endsWith("0")) {
                    Thread.sleep(150); // a slow store, which gives the other node the chance to overtake
                }
                stored.add(name);
            });
        }
        List<String> names = IntStream.range(10, 50).mapToObj(String::valueOf).toList();
        for (String name : names) {
            drop(name, name, 1000L * Integer.parseInt(name));
        }

        eventually().until(() -> stored.size() >= names.size());
        assertThat(stored).isEqualTo(names);
    }

    @Test
    void aRecoveredClaimKeepsItsIdAndItsPlaceInTheOrder() throws Exception {
        MessageId id = MessageId.random();
        drop(".claimed/" + id + "/z", "first", 1000);
        drop("a", "second", 2000);
        Files.createDirectories(at(".claimed/" + MessageId.random()));

        consume(QUICK);

        awaitFiles(".camel/a", ".camel/z");
        assertThat(bodies).containsExactly("first", "second");
        assertThat(headers.get(0).messageId()).isEqualTo(id);
        assertThat(folder.resolve(".claimed")).isEmptyDirectory();
    }

    @Test
    void theClaimOfASourceWithAnotherFilterIsLeftAlone() throws Exception {
        String claimed = ".claimed/" + MessageId.random() + "/a.csv";
        drop(claimed, "theirs", 1000);
        drop("b.xml", "ours", 2000);

        consume(QUICK + "&includeExt=xml");

        awaitFiles(".camel/b.xml", claimed);
        assertThat(bodies).containsExactly("ours");
    }

    @Test
    void noopReadsEachVersionOnceInPlaceAndAsARepeatAfterARestart() throws Exception {
        drop("a", "one", 1000);
        consume(QUICK + "&noop=true");
        awaitMessages(1);
        awaitPolls(5);
        drop("a", "two", 2000);
        awaitMessages(2);
        context.stop();

        consume(QUICK + "&noop=true");

        awaitMessages(3);
        assertThat(bodies).containsExactly("one", "two", "two");
        assertThat(headers.get(2).messageId())
                .isEqualTo(headers.get(1).messageId())
                .isNotEqualTo(headers.get(0).messageId());
        assertThat(folder.toFile().list()).containsExactly("a");
    }
}
