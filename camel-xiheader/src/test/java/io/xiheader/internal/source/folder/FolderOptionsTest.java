// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.folder;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The options of Camel's file endpoint on a source. */
class FolderOptionsTest extends FolderTestSupport {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "''                                   | b a   | .camel/a.xml .camel/b.csv .h sub/c.xml",
                "&include=RAW(.*\\.xml)               | a     | .camel/a.xml .h b.csv sub/c.xml",
                "&excludeExt=xml                      | b     | .camel/b.csv .h a.xml sub/c.xml",
                "&fileName=a.xml                      | a     | .camel/a.xml .h b.csv sub/c.xml",
                "&delete=true                         | b a   | .h sub/c.xml",
                "&sortBy=file:name                    | a b   | .camel/a.xml .camel/b.csv .h sub/c.xml",
                "&maxMessagesPerPoll=1                | b a   | .camel/a.xml .camel/b.csv .h sub/c.xml",
                "&readLock=markerFile                 | b a   | .camel/a.xml .camel/b.csv .h sub/c.xml",
                "&readLock=fileLock                   | b a   | .camel/a.xml .camel/b.csv .h sub/c.xml",
                "&move=done                           | b a   | .h done/a.xml done/b.csv sub/c.xml",
                "&recursive=true                      | b a c | .camel/a.xml .camel/b.csv .h sub/.camel/c.xml",
                "&recursive=true&minDepth=2           | c     | .h a.xml b.csv sub/.camel/c.xml",
                "&recursive=true&antInclude=sub/*     | c     | .h a.xml b.csv sub/.camel/c.xml",
                "&recursive=true&move=.o/${file:name} | b a c | .h .o/a.xml .o/b.csv .o/sub/c.xml",
                "&includeHiddenFiles=true             | b a h | .camel/.h .camel/a.xml .camel/b.csv sub/c.xml"
            })
    void filesAreSelectedOrderedAndMovedAsTheUriSays(String options, String taken, String left) throws Exception {
        drop("b.csv", "b", 1000);
        drop("a.xml", "a", 2000);
        drop("sub/c.xml", "c", 3000);
        drop(".h", "h", 4000);

        consume(QUICK + options);

        awaitFiles(left.split(" "));
        assertThat(bodies).containsExactly(taken.split(" "));
    }

    @ParameterizedTest
    @ValueSource(strings = {"${file:name.noext}.done", "a.done"})
    void filesWaitForTheirDoneFileWhichGoesWithTheLastOfThem(String doneFile) throws Exception {
        drop("a.xml", "1", 1000);
        drop("a.csv", "2", 2000);
        consume("&maxMessagesPerPoll=1&doneFileName=" + doneFile);
        awaitPolls(3);
        assertThat(bodies).isEmpty();

        drop("a.done", "", 3000);

        awaitFiles(".camel/a.csv", ".camel/a.xml");
        assertThat(bodies).containsExactly("1", "2");
    }

    @Test
    void aMarkerFileHoldsItsFileBack() throws Exception {
        consume(QUICK + "&readLock=markerFile&readLockDeleteOrphanLockFiles=false");
        Path marker = drop("a.camelLock", "", 1000);
        drop("a", "a", 1000);
        drop("b", "b", 2000);
        awaitFiles(".camel/b", "a", "a.camelLock");

        Files.delete(marker);

        awaitFiles(".camel/a", ".camel/b");
    }

    @Test
    void anIdempotentSourceTakesANameOnce() throws Exception {
        consume(QUICK + "&idempotent=true");
        drop("a", "first", 1000);
        awaitFiles(".camel/a");

        drop("a", "second", 2000);
        drop("b", "third", 3000);

        awaitFiles(".camel/a", ".camel/b", "a");
        assertThat(bodies).containsExactly("first", "third");
    }

    @Test
    void moveFailedNamesThePlaceOfRefusedFiles() throws Exception {
        drop("a", "<Header><Delay>soon</Delay></Header>x", 1000);

        consume(QUICK + "&moveFailed=bad");

        awaitFiles("bad/a");
    }

    @Test
    void aFileThatCannotBeArchivedIsOfferedAgainUnderItsId() throws Exception {
        Path obstacle = drop(".camel", "", 1000);
        drop("a", "order", 1000);
        consume(QUICK + "&readLockTimeout=100");
        awaitMessages(2);

        Files.delete(obstacle);

        awaitFiles(".camel/a");
        assertThat(headers.get(1).messageId()).isEqualTo(headers.get(0).messageId());
    }

    @Test
    void aRelativeFolderIsArchivedInItself() throws Exception {
        folder = Path.of("").toAbsolutePath().relativize(folder);
        Files.writeString(folder.resolve("a"), "order");

        consume(QUICK + "&move=done");

        eventually().until(() -> Files.exists(folder.resolve("done/a")));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aLinkIsReadThroughUnlessItLeadsOutOfTheFolder() throws Exception {
        drop(".data/a", "order", 1000);
        Files.createSymbolicLink(folder.resolve("link"), Path.of(".data/a"));
        Files.createSymbolicLink(folder.resolve("out"), Files.writeString(elsewhere.resolve("other"), "other"));

        consume(QUICK);

        awaitFiles(".camel/link", ".data/a", "out");
        awaitPolls(2);
        assertThat(bodies).containsExactly("order");
    }
}
