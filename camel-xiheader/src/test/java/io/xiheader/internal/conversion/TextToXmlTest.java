// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.conversion;

import static io.xiheader.internal.conversion.Conversions.read;
import static io.xiheader.internal.conversion.Conversions.readAll;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class TextToXmlTest {
    private static final String CSV = "document: D, separator: ',', fields: [No, Name, Note], headerLine: true";
    private static final String CLEAN = "No,Name,Note\n007,Müller,a<b\n8,\"Ann, \"\"A\"\"\",\n";
    private static final String KEYED = """
            document: D, recordset: S, separator: ';', keyField: K, records: [
              {name: H, key: H, fields: [K, a]},
              {name: I, key: I, occurs: '*', fields: [K, b], lengths: [1, 2], keepKey: false},
              {name: T, key: '"T"', fields: K}]""";

    static Stream<byte[]> asPeopleSaveIt() {
        return Stream.concat(
                Stream.of(CLEAN.getBytes(UTF_16), ("\uFEFF" + CLEAN).getBytes(UTF_16LE)),
                Stream.of(
                                CLEAN,
                                CLEAN.strip(),
                                "\uFEFF" + CLEAN,
                                CLEAN.replace("\n", "\r\n"),
                                CLEAN.replace("\n", "\r"),
                                CLEAN + "\u001A",
                                "\n" + CLEAN.replace("\n", "\n \n"),
                                CLEAN + ",,\n,,\n",
                                CLEAN.replace("\n", ",,\n"),
                                "sep=,\n" + CLEAN,
                                CLEAN.replace("No,Name", "NO., name "),
                                CLEAN.replace("8,", " 8 , ").replace("007,Müller", "\"007\",\"Müller\""),
                                "Note,No,Name\na<b,007,Müller\n,8,\"Ann, \"\"A\"\"\"\n")
                        .map(text -> text.getBytes(UTF_8)));
    }

    @ParameterizedTest
    @MethodSource("asPeopleSaveIt")
    void aFileGivesTheSameHoweverItWasSaved(byte[] file) throws IOException {
        assertThat(readAll(CSV, file))
                .containsExactly("<D><Record><No>007</No><Name>Müller</Name><Note>a&lt;b</Note></Record>"
                        + "<Record><No>8</No><Name>Ann, \"A\"</Name><Note></Note></Record></D>");
    }

    @Test
    void anotherEncodingIsNamedWithItsLineAndReadOnceItIsGiven() throws IOException {
        byte[] latin = CLEAN.getBytes(ISO_8859_1);

        assertThatThrownBy(() -> readAll(CSV, latin)).hasMessageStartingWith("Line 2 is not UTF-8 at column 6");
        assertThat(readAll(CSV + ", encoding: windows-1252", latin)).containsExactly(read(CSV, CLEAN));
        assertThat(read(CSV + ", encoding: windows-1252", "\uFEFF" + CLEAN)).isEqualTo(read(CSV, CLEAN));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            No,Name,Note~1,a,b~2,a          | Line 3 has 2 fields, but Record has 3
            No,Name,Note~1,a,b,c            | Line 2 has 4 fields, but Record has 3
            No,Name,Note~1,"a~b",c~~2       | Line 5 has 1 field
            No,Name,Note~1,"a,b~2,a,b       | Line 2 opens a value with " that is not closed
            No,Name,Note~1,"a"x,b           | Line 2 has 'x' after the closing "
            No;Name;Note~1;a;b              | Its separator seems to be ';', and not ','
            Stock list~No,Name,Note         | Line 1 should be the header line, but has no column No
            1,a,b                           | Line 1 should be the header line
            No,Name,Note,Price              | Line 1 has the column 'Price'
            No,Name,Note~1,a,b~No,Name,Note | Line 3 repeats the header line
            No,Name,Note~1,a\7a,b           | Line 2 holds the character U+0007
            """)
    void aBadLineIsNamed(String text, String message) {
        assertThatThrownBy(() -> read(CSV, text.replace('~', '\n')))
                .isInstanceOf(ConversionException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            separator: ;, missingFields: ignore               | 1          | <a>1</a>
            separator: ;, missingFields: add                  | 1          | <a>1</a><b></b>
            separator: ;, additionalFields: ignore            | 1;2;3      | <a>1</a><b>2</b>
            separator: ;, trim: false                         | 1 ; 2      | <a>1 </a><b> 2</b>
            separator: ;, skipLines: 2                        | x~"y~1;2   | <a>1</a><b>2</b>
            separator: ;, begin: '#', end: ";\\n"             | #1;2;      | <a>1</a><b>2</b>
            separator: ;, end: ;                              | 1;;        | <a>1</a><b></b>
            separator: ;                                      | 12" x;""   | <a>12" x</a><b></b>
            separator: ;, enclosure: ''                       | "1;2"      | <a>"1</a><b>2"</b>
            separator: ;, keepEnclosures: true                | "1;";2     | <a>"1;"</a><b>2</b>
            separator: ;, enclosure: (, enclosureEnd: )       | (1;(x)));2 | <a>1;(x)</a><b>2</b>
            separator: ;, enclosureEscape: '/"'               | "1/";";2   | <a>1";</a><b>2</b>
            separator: '::'                                   | 1:1::2     | <a>1:1</a><b>2</b>
            separator: "\\t"                                  | `\t2`      | <a></a><b>2</b>
            lengths: [3, 3]                                   | ü😀 4      | <a>ü😀</a><b>4</b>
            lengths: [3, 3], lengthUnit: bytes                | ü1234      | <a>ü1</a><b>234</b>
            lengths: [2, 2], separator: ;                     | 1;;34      | <a>1;</a><b>34</b>
            lengths: [2, 2], additionalFields: ignore         | 12345      | <a>12</a><b>34</b>
            lengths: [2, 2], headerLine: true                 | a b~1234   | <a>12</a><b>34</b>
            separator: ;, headerText: x;y                     | X;Y~1;2    | <a>1</a><b>2</b>
            """)
    void eachSettingHasItsEffect(String settings, String text, String fields) throws IOException {
        assertThat(read("document: D, fields: [a, b], " + settings, text.replace('~', '\n')))
                .isEqualTo("<D><Record>" + fields + "</Record></D>");
    }

    @Test
    void anotherSeparatorIsNoticedEvenWhereShortLinesAreAllowed() {
        assertThatThrownBy(
                        () -> read("document: D, fields: [a, b, c], separator: ',', missingFields: ignore", "1;2,5;3"))
                .hasMessageContaining("seems to be ';'");
    }

    @Test
    void keysTellRecordsApartAndRecordsetsMakeMessages() throws IOException {
        assertThat(readAll(KEYED + ", recordsetsPerMessage: 2", "H;1\nI12\nI34\nT\n\"H\";2\nT\nH;3\nT".getBytes(UTF_8)))
                .containsExactly(
                        "<D><S><H><K>H</K><a>1</a></H><I><b>12</b></I><I><b>34</b></I><T><K>T</K></T></S>"
                                + "<S><H><K>H</K><a>2</a></H><T><K>T</K></T></S></D>",
                        "<D><S><H><K>H</K><a>3</a></H><T><K>T</K></T></S></D>");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            H;1~X12~T   | Line 2 has the key 'X12'; expected one of H, I, T
            H;1~I12~~   | Line 2 is the last, but its recordset lacks a record T
            H;1~H;2~T   | Line 2 starts a new recordset, but the one before lacks a record T
            H;1~T~I12   | Line 3 is a record I, but must follow a record H
            H;1~I123~T  | Line 2 is longer than the lengths of I allow
            H;1~I~T     | Line 2 has 1 field, but I has 2
            """)
    void aRecordOutOfPlaceIsNamed(String text, String message) {
        assertThatThrownBy(() -> read(KEYED, text.replace('~', '\n'))).hasMessage(message);
    }

    @Test
    void inVariableOrderOnlyAnExhaustedTypeStartsARecordset() throws IOException {
        assertThat(read(KEYED + ", order: variable, keyType: ignoreCase", "t\nI12\nH;1\nH;2\nT"))
                .isEqualTo("<D><S><T><K>t</K></T><I><b>12</b></I><H><K>H</K><a>1</a></H></S>"
                        + "<S><H><K>H</K><a>2</a></H><T><K>T</K></T></S></D>");
    }

    @Test
    void withoutKeysTheCountsTellTheTypes() throws IOException {
        assertThat(read(
                                "document: D, separator: ;, fields: v, records: [{name: A}, {name: B, occurs: 2}]",
                                "1\n2\n3\n4\n5\n6")
                        .replaceAll("</?v>|</.>", ""))
                .isEqualTo("<D><A>1<B>2<B>3<A>4<B>5<B>6");
    }

    @Test
    void numericKeysCountByTheirValue() throws IOException {
        assertThat(read(
                        "document: D, separator: ;, fields: v, keyField: v, keyType: number, records: {name: A, key: 10}",
                        "010.0"))
                .contains("<A><v>010.0</v></A>");
    }

    @Test
    void onlyRootAndRecordsetHaveNamespacesAndNoRecordsGiveAnEmptyDocument() throws IOException {
        String settings =
                "document: D, namespace: 'urn:d', recordset: S, recordsetNamespace: 'urn:s', separator: ;, fields: v";

        assertThat(read(settings, "1"))
                .isEqualTo("<ns:D xmlns:ns=\"urn:d\"><ns:S xmlns:ns=\"urn:s\"><Record><v>1</v></Record></ns:S></ns:D>");
        assertThat(read(settings, "")).isEqualTo("<ns:D xmlns:ns=\"urn:d\"></ns:D>");
    }

    @Test
    void aRecordWithoutAnEndIsRefused() {
        String header = "No,Name,Note\n";

        assertThatThrownBy(() -> read(CSV, header + "x".repeat(1_000_001)))
                .hasMessageStartingWith("Line 2 is longer than");
        assertThatThrownBy(() -> read(CSV, header + "\"x\n\",".repeat(400_000)))
                .hasMessageStartingWith("Line 2 starts a record that is longer");
    }
}
