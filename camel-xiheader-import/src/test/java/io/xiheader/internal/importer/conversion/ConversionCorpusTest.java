// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.conversion;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.content.Content;
import io.xiheader.internal.conversion.TextToXml;
import io.xiheader.internal.conversion.XmlToText;
import io.xiheader.routing.Conversion;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Real channels, which are not part of the project. Their expected outputs come from another converter, and not from PI.
 * Where that one departs from SAP's documentation, the test says so and allows for it.
 */
@EnabledIfSystemProperty(named = "xiheader.shared", matches = ".+")
class ConversionCorpusTest {
    @TempDir
    static Path scratch;

    private static final Path FOLDER =
            Path.of(System.getProperty("xiheader.shared", ""), "samples", "channels", "conversion");

    static List<Path> texts() throws IOException {
        return samples("flat-to-xml");
    }

    static List<Path> documents() throws IOException {
        return samples("xml-to-flat");
    }

    @ParameterizedTest
    @MethodSource("texts")
    void aSenderChannelReadsItsText(Path sample) throws IOException {
        String channel = Files.readString(sample.resolve("channel.xml"));
        String expected = structure(Files.readString(sample.resolve("expected-output.xml")));
        if (channel.contains(">KK3<")) {
            // The other converter also takes a record's name for its key, and fills short lines up.
            String wrongKey = channel;
            assertThatThrownBy(() -> read(wrongKey, sample)).hasMessageStartingWith("Line 7 has the key 'KK'");
            channel = channel.replace(">KK3<", ">KK<").replace("lastFieldsOptional", "missingLastFields");
            channel = channel.replaceFirst("(?s)(missingLastFields.*?)>YES<", "$1>add<");
        }
        String actual = read(channel, sample);

        // It leaves the recordset out for a single type of record.
        assertThat(channel.contains(">row,*<") ? actual.replaceAll("</?Recordset>", "") : actual)
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @MethodSource("documents")
    void aReceiverChannelWritesItsText(Path sample) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        XmlToText.write(
                conversion(Files.readString(sample.resolve("channel.xml")), false),
                Content.of(sample.resolve("input.xml")),
                out,
                UTF_8);

        // It does not end the last line.
        assertThat(out.toString(UTF_8).replaceFirst("\n\\z", ""))
                .isEqualTo(Files.readString(sample.resolve("expected-output.txt")));
    }

    private static List<Path> samples(String direction) throws IOException {
        try (Stream<Path> folders = Files.list(FOLDER.resolve(direction))) {
            return folders.sorted().toList();
        }
    }

    private static String read(String channel, Path sample) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (TextToXml documents =
                TextToXml.open(conversion(channel, true), Content.of(sample.resolve("input.txt")), UTF_8)) {
            documents.writeNext(out);
        }
        return structure(out.toString(UTF_8));
    }

    private static Conversion conversion(String channel, boolean sender) throws IOException {
        ChannelConversion found = ChannelConversion.readAll(Files.writeString(scratch.resolve("channel.xml"), channel))
                .get(0);
        assertThat(found.sender()).isEqualTo(sender);
        assertThat(found.result().todos()).isEmpty();
        return found.result().conversion().orElseThrow();
    }

    private static String structure(String xml) {
        return xml.replaceFirst("<\\?.*?\\?>", "")
                .replaceAll(">\\s+<", "><")
                .replaceAll("<(\\w+)/>", "<$1></$1>")
                .strip();
    }
}
