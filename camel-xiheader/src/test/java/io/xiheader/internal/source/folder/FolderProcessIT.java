// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.folder;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** What only another process can show: a kill, another locale, and folders that it may not read or write. */
@EnabledOnOs(OS.LINUX)
class FolderProcessIT extends FolderTestSupport {
    private Process node;

    @AfterEach
    void kill() throws InterruptedException {
        if (node != null) {
            node.destroyForcibly().waitFor();
        }
    }

    private void start(String options, boolean hangs, List<String> launcher) throws IOException {
        Files.writeString(elsewhere.resolve("rules.yaml"), """
                version: 1
                senders: [{service: LEGACY, interface: Order_Out, endpoint: "%s"}]
                receivers: [{service: A, endpoint: "file:%s/out"}]
                routing: [{name: all, match: {}, rules: [{to: [A]}]}]
                """.formatted(uri(QUICK + options), elsewhere));
        List<String> command = new ArrayList<>(launcher);
        command.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + elsewhere,
                "-cp",
                System.getProperty("java.class.path"),
                FolderNode.class.getName(),
                elsewhere.toString(),
                Boolean.toString(hangs)));
        node = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(elsewhere.resolve("node.log").toFile())
                .start();
    }

    private List<String> awaitOutput(String start, int count) {
        return eventually()
                .until(
                        () -> Files.readAllLines(elsewhere.resolve("node.log"), ISO_8859_1).stream()
                                .filter(line -> line.startsWith(start))
                                .toList(),
                        lines -> lines.size() >= count);
    }

    /** Makes a folder's mode hold for the node. Root ignores modes, unless it gives up the rights to do so. */
    private static List<String> boundByMode(Path folder, int mode) throws Exception {
        Files.setAttribute(folder, "unix:mode", mode);
        if (!Files.isReadable(folder) || !Files.isWritable(folder)) {
            return List.of();
        }
        String launcher = "setpriv --bounding-set=-dac_override,-dac_read_search --inh-caps=-all";
        String probe = launcher + " sh -c '! test -r . -a -w .'";
        assumeTrue(
                new ProcessBuilder("sh", "-c", probe)
                                .directory(folder.toFile())
                                .start()
                                .waitFor()
                        == 0,
                "This user ignores modes, and setpriv cannot change that");
        return List.of(launcher.split(" "));
    }

    @Test
    void afterAKillBetweenCommitAndArchiveTheFileIsARepeat() throws Exception {
        drop("a", "order", 1000);
        start("", true, List.of());
        String id = awaitOutput("stored ", 1).get(0).substring("stored ".length());
        kill();
        assertThat(files()).contains(".claimed/" + id + "/a");

        start("", false, List.of());

        awaitFiles(".camel/a");
        assertThat(awaitOutput("stored ", 1)).containsExactly("stored " + id);
        eventually().until(() -> Files.exists(elsewhere.resolve("out/" + id)));
        assertThat(elsewhere.resolve("out").toFile().list((out, name) -> !name.startsWith(".")))
                .containsExactly(id);
    }

    @Test
    void aClaimIsLeftToItsNodeUntilThatDies() throws Exception {
        drop("a", "theirs", 1000);
        start("", true, List.of());
        String stored = awaitOutput("stored ", 1).get(0);
        drop("b", "ours", 2000);
        consume(QUICK);
        awaitMessages(1);
        assertThat(bodies).containsExactly("ours");

        kill();

        awaitFiles(".camel/a", ".camel/b");
        assertThat(stored).isEqualTo("stored " + headers.get(1).messageId());
    }

    @Test
    void umlautsAreTakenAndFilteredInTheCLocale() throws Exception {
        drop("M%C3%BCller.xml", "<a/>", 1000);
        drop("M%FCller.txt", "b", 2000);

        start("&include=M.ller.*&move=done", false, List.of("env", "LC_ALL=C"));

        awaitFiles("done/M%C3%BCller.txt", "done/M%C3%BCller.xml");
        awaitOutput("delivered", 2);
    }

    @Test
    void aReadOnlyFolderIsReadInPlace() throws Exception {
        drop("a", "one", 1000);
        drop("b", "two", 2000);
        start("", false, boundByMode(folder, 0555));
        awaitOutput("delivered", 2);

        Files.writeString(at("b"), "new");

        awaitOutput("delivered", 3);
        assertThat(awaitOutput("stored ", 3)).hasSize(3).doesNotHaveDuplicates();
        assertThat(files()).containsExactly("a", "b");
    }

    @Test
    void aReceiversWriteOnlyFolderGetsItsFileOnce() throws Exception {
        Path out = Files.createDirectory(elsewhere.resolve("out"));
        drop("a", "order", 1000);

        // For the folder's owner, 1333 is what 1733 is for everybody else.
        start("", false, boundByMode(out, 01333));

        awaitOutput("delivered", 1);
        Files.setAttribute(out, "unix:mode", 0700);
        assertThat(out.toFile().listFiles())
                .singleElement()
                .satisfies(file -> assertThat(file).hasContent("order"));
    }
}
