// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical;

import static io.xiheader.internal.mapping.graphical.Box.call;
import static io.xiheader.internal.mapping.graphical.Box.source;
import static io.xiheader.internal.mapping.graphical.Draft.MANY;
import static io.xiheader.internal.mapping.graphical.Draft.field;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.content.Content;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.mapping.MappingRun;
import io.xiheader.internal.memory.MemoryBudget;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Maps 100 MB, all of whose fields are used, in a JVM of its own with a heap of 512 MB. */
class LargeDocumentTest {
    private static final String ROW =
            "<R><K>4711</K><T>Hexagon bolt</T><P><Q>2</Q></P></R><R><K>4712</K><T>Nut</T></R>";
    private static final int ROWS = (100 << 20) / ROW.length();

    @TempDir
    Path folder;

    @Test
    void hundredMegabytesFitTheHeapAndTheBudget() throws Exception {
        Box key = source("/In/R/K").with("context", "/In");
        new Draft(folder)
                .out(
                        field(
                                "L",
                                0,
                                MANY,
                                source("/In/R"),
                                field("A", 1, 1, call("concat", source("/In/R/K"), source("/In/R/T"))),
                                field("B", 1, 1, call("SplitByValue", call("useOneAsMany", source("/In/H"), key, key))),
                                field("P", 0, 1, source("/In/R/P"), field("Q", 1, 1, source("/In/R/P/Q")))),
                        field("Sum", 1, 1, call("sum", call("removeContexts", source("/In/R/P/Q")))))
                .load();
        try (BufferedWriter out = Files.newBufferedWriter(folder.resolve("in.xml"))) {
            out.write("<In><H>h</H>");
            for (int i = 0; i < ROWS; i++) {
                out.write(ROW);
            }
            out.write("</In>");
        }
        Path log = folder.resolve("log");
        Process jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx512m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        LargeDocumentTest.class.getName(),
                        folder.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(jvm.waitFor(5, TimeUnit.MINUTES)).isTrue();
        } finally {
            jvm.destroyForcibly();
        }

        String rows = "<L><A>4711Hexagon bolt</A><B>h</B><P><Q>2</Q></P></L><L><A>4712Nut</A><B>h</B></L>";
        String end = "<Sum>" + 2 * ROWS + "</Sum></Out>";
        assertThat(jvm.exitValue()).as(Files.readString(log)).isZero();
        try (InputStream in = Files.newInputStream(folder.resolve("out.xml"))) {
            in.skipNBytes("<?xml version='1.0' encoding='UTF-8'?><Out>".length() + (ROWS - 1L) * rows.length());
            assertThat(in).hasContent(rows + end);
        }
    }

    public static void main(String[] args) throws IOException {
        Path folder = Path.of(args[0]);
        try (MemoryBudget.Reservation memory = MemoryBudget.HEAP.reserve(0);
                OutputStream out = Files.newOutputStream(folder.resolve("out.xml"))) {
            new MappingRun(XiHeader.EMPTY)
                    .memory(memory::use)
                    .apply(
                            Draft.load(folder.resolve("mapping/test.mmap"), Map.of()),
                            Content.of(folder.resolve("in.xml")),
                            out);
        }
    }
}
