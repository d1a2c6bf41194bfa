// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.xi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.internal.content.Spool;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Messages of real SAP systems, from the folder that the system property names. */
@EnabledIfSystemProperty(named = "xiheader.shared", matches = ".+")
class CorpusTest {
    private static final Path FOLDER = Path.of(System.getProperty("xiheader.shared", ""), "samples", "xi");

    static Stream<Arguments> samples() throws IOException {
        return Files.readAllLines(FOLDER.resolve("SOURCES.tsv")).stream()
                .skip(1)
                .map(line -> line.split("\t", -1)[0])
                .flatMap(file -> Stream.of("stored", "LF", "CRLF").map(ends -> Arguments.of(file, ends)));
    }

    @ParameterizedTest
    @MethodSource("samples")
    void readsTheExpectedFieldsWithAndWithoutTheContentType(String file, String lineEnds) throws IOException {
        Map<String, String> expected = Files.readAllLines(FOLDER.resolve("EXPECTED.tsv")).stream()
                .map(line -> line.split("\t", -1))
                .filter(row -> row[0].equals(file))
                .collect(Collectors.toMap(row -> row[1], row -> row[2]));
        Path typeFile = FOLDER.resolve(file + ".content-type");
        byte[] data = bytes(file, lineEnds);
        assertThat(XiReader.looksLikeXi(data)).isTrue();

        for (String type : Arrays.asList(null, Files.exists(typeFile) ? Files.readString(typeFile) : null)) {
            XiMessage message = XiReader.DEFAULT.inspect(new ByteArrayInputStream(data), type, new Spool());

            if (expected.isEmpty()) {
                assertThat(message.envelope().header()).isNull();
                assertThat(message.envelope().error().code()).isNotEmpty();
            } else {
                Map<String, String> fields = new HashMap<>();
                message.envelope().header().fields().forEach((field, value) -> fields.put(field.name(), value));
                assertThat(fields).isEqualTo(expected);
            }
            if (!file.endsWith(".xml")) {
                assertThat(message.absentDocuments()).isEmpty();
            }
        }
    }

    @ParameterizedTest
    @MethodSource("samples")
    void writingLosesNothingOfTheEnvelope(String file, String lineEnds) throws IOException {
        XiMessage first = XiReader.DEFAULT.inspect(new ByteArrayInputStream(bytes(file, lineEnds)), null, new Spool());

        WireMessage wire = XiWriter.write(first);
        XiMessage second = XiReader.DEFAULT.inspect(wire.content().open(), wire.contentType(), new Spool());

        assertThat(second.envelope())
                .usingRecursiveComparison()
                .ignoringFields("manifest")
                .isEqualTo(first.envelope());
        assertThat(second.documents().payload().toBytes())
                .isEqualTo(first.documents().payload().toBytes());
    }

    private static byte[] bytes(String file, String lineEnds) throws IOException {
        String text = Files.readString(FOLDER.resolve(file), ISO_8859_1);
        return (lineEnds.equals("stored") ? text : text.replaceAll("\r?\n", lineEnds.equals("LF") ? "\n" : "\r\n"))
                .getBytes(ISO_8859_1);
    }
}
